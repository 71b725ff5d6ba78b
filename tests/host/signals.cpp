#include "../data/wav_bytes.hpp"
#include "scratch.hpp"

#include <foregone/host.hpp>

#include <catch.hpp>

#include <cmath>
#include <filesystem>
#include <string>

namespace fg = foregone;
using fg::host::write_file;

namespace {

using net = fg::network<fg::input<32, 1>,
                        fg::mfcc<8000, fg::mfcc_options{.frame = 32, .bands = 4, .coefficients = 4}>,
                        fg::dense<2, fg::softmax>>;

std::string tone(double step, std::size_t frames, std::size_t channels = 1, std::size_t rate = 8000) {
    std::string samples;
    for (std::size_t n = 0; n < frames * channels; ++n)
        samples += bytes_of(
            static_cast<std::uint64_t>(std::lround(9000 * std::sin(step * static_cast<double>(n)))), 2);
    return riff(chunk("fmt ", format(1, channels, 16, rate)) + chunk("data", samples));
}

std::string problem_with(const std::string& bytes) {
    write_file(bytes, "tones/low/odd.WAV");
    return error_of([] { return fg::host::windows<32>(fg::host::read_wav<net>("tones")); });
}

} // namespace

TEST_CASE("a folder for each class becomes a model, its int8 form and a report") {
    const scratch_folder folder{"tones"};
    for (const std::string name : {"low", "high"}) {
        std::filesystem::create_directories("tones/" + name);
        for (int take = 0; take < 5; ++take)
            write_file(tone((name == "low" ? 0.4 : 2.2) + 0.02 * take, 100),
                       "tones/" + name + '/' + std::to_string(take) + ".wav");
    }
    write_file("not a sound", "tones/LICENSE");

    const auto parts = fg::host::split(fg::host::windows<32>(fg::host::read_wav<net>("tones"), fg::hop{8}));
    CHECK((parts.train.size() == 72 && parts.test.size() == 18));
    const auto model = fg::host::train<net>(parts.train);
    CHECK(model.classes[0] == "high");
    const auto small = fg::host::quantize(model, parts.train);
    CHECK(fg::accuracy(small, parts.test) == 1);
    fg::host::write_report(model, small, parts.test, "tones.html");
    CHECK(has(fg::host::read_file("tones.html"), "Scored on 18 rows"));

    CHECK(problem_with(tone(1, 100, 1, 16000)) ==
          "tones/low/odd.WAV: error: the network is designed for 8000 samples a second, and the file has "
          "16000; resample it");
    CHECK(has(problem_with(tone(1, 100, 2)), "takes 1 channel, and the file has 2"));
    CHECK(problem_with(tone(1, 100).substr(0, 90))
              .starts_with("tones/low/odd.WAV: error: byte 36: the WAV file ends"));
    CHECK(problem_with(tone(1, 31)).starts_with("tones/low/odd.WAV: error: 31 samples: this recording"));
    std::filesystem::create_directory("tones/middle");
    write_file("not a WAV file", "tones/middle/0.mp3");
    CHECK(problem_with(tone(1, 100)) == "tones/middle: error: the folder has no .wav files");
}

TEST_CASE("errors in samples from CSV name the line and the column") {
    const scratch_folder folder{"samples"};
    using pairs = fg::network<fg::input<2, 2>, fg::dense<2>>;
    write_file("ms,take,x,y,kind\n0,0,1,2,a\n1,0,2,3,a\n2,1,3,4,b\n3,1,4,5,b\n4,2,5,6,b\n", "log.csv");
    CHECK(has(error_of([] { return fg::host::read_samples<pairs>("log.csv", "kind"); }),
              "takes 2 channels, and the file has 4: ms, take, x, y; a column of times"));

    const auto samples =
        fg::host::read_samples<pairs>("log.csv", "kind", fg::recordings{"take"}, fg::ignoring{"ms"});
    CHECK(
        error_of([&] { return fg::host::windows<2>(samples); }).starts_with("log.csv:6: error: 1 sample: "));
    const auto clips = fg::host::windows<2>(samples, fg::drop_short);
    const auto test = fg::host::split(clips, fg::holding_out{1}).test;
    const fg::training_status status{fg::training_problem::input_out_of_range, 1, 4};
    CHECK(error_of([&] {
              fg::host::detail::fail_on(test, status);
          }).starts_with("log.csv:4:4: error: column \"y\""));
    CHECK(has(error_of([&] { return fg::host::split(clips, fg::holding_out{1, 7}); }),
              "each group of holding_out"));
    CHECK(fg::host::normal_rows(clips, "b").rows[0].targets == fg::vector<double, 4>{3, 4, 4, 5});
}
