#include "same_rows.hpp"
#include "wav_bytes.hpp"

#include <foregone/data.hpp>

#include <catch.hpp>
#include <float_32_wav.hpp>
#include <float_64_wav.hpp>
#include <mono_16_wav.hpp>
#include <mono_24_wav.hpp>
#include <stereo_32_wav.hpp>
#include <unsigned_8_wav.hpp>

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

namespace fg = foregone;
using enum fg::wav_problem;

namespace {

// SciPy and Python's wave module wrote these files, from 0, 1/2, -1 and -1/4 of full scale.
constexpr fg::vector<float, 4> written{0, 16384, -32768, -8192};
static_assert(fg::read_wav<unsigned_8_wav>() == written && fg::read_wav<mono_16_wav>() == written);
static_assert(fg::read_wav<mono_24_wav>() == written && fg::read_wav<stereo_32_wav>() == written);
static_assert(fg::read_wav<float_32_wav>() == written && fg::read_wav<float_64_wav>() == written);
static_assert(fg::read_wav<stereo_32_wav>().frames == 2 && fg::read_wav<stereo_32_wav>().sample_rate == 8000);

constexpr fg::file_classes names{"up", "Down", "up"};
constexpr auto sounds = fg::read_wav<fg::files<mono_16_wav, float_32_wav, mono_24_wav>, names>();
constexpr auto clips = fg::windows<sounds, 3, fg::hop{1}>();
static_assert(clips.size() == 6 && clips.sample_rate == 8000 && clips.classes[0] == "Down");
static_assert(clips.rows[3].inputs == fg::vector<double, 3>{16384, -32768, -8192});
static_assert(clips.rows[3].label == 0 && clips.rows[4].label == 1 && clips.rows[4].group == 2);

std::string mono() { return chunk("fmt ", format(1, 1, 16)); }
std::string two_samples() { return bytes_of(0xfffe'0001, 4); }

std::vector<double> samples_in(const std::string& bytes) {
    const auto file = fg::read_wav(bytes);
    std::vector<double> all(file.frames * file.channels);
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = file[i];
    return all;
}

fg::wav_problem problem_with(const std::string& fields) {
    return fg::read_wav(riff(chunk("fmt ", fields) + chunk("data", two_samples()))).problem;
}

} // namespace

TEST_CASE("other chunks are skipped, wherever they are and whatever their size") {
    const std::vector<double> expected{1, -2};
    const std::string data = chunk("data", two_samples());
    CHECK(samples_in(riff(chunk("JUNK", "odd") + mono() + chunk("LIST", "") + data + chunk("id3 ", "x"))) ==
          expected);
    CHECK(samples_in(riff(data + mono())) == expected);
}

TEST_CASE("a streamed file ends where its bytes do, and any other that is cut short is refused") {
    for (const std::uint32_t unknown : {0U, 0x7fff'f000U, 0x8000'0000U, 0xffff'ffffU}) {
        const std::string top = "RIFF" + bytes_of(unknown + 36, 4) + "WAVE" + mono();
        CHECK(samples_in(top + "data" + bytes_of(unknown, 4) + two_samples() + "x") ==
              std::vector<double>{1, -2});
    }
    const std::string whole = riff(mono() + chunk("data", two_samples()));
    for (std::size_t size = 0; size < whole.size(); ++size)
        CHECK_FALSE(fg::read_wav(std::string_view(whole).substr(0, size)));
    CHECK(fg::read_wav(std::string_view(whole).substr(0, 46)).byte == 36);
    CHECK(fg::read_wav(riff(mono() + chunk("data", "") + chunk("LIST", "tags"))).problem == no_samples);
    CHECK(fg::read_wav(riff(mono() + chunk("data", "odd"))).problem == cut_short);
}

TEST_CASE("formats") {
    const auto extensible = [](std::size_t tag, std::size_t bits) {
        return format(0xfffe, 1, 32) + bytes_of(22, 2) + bytes_of(bits, 2) + bytes_of(4, 4) +
               bytes_of(tag, 4) + bytes_of(0x0010'0000, 4) + bytes_of(0x719b'3800'aa00'0080, 8);
    };
    const auto only = [](const std::string& fields, std::uint32_t bits, std::size_t bytes = 4) {
        return samples_in(riff(chunk("fmt ", fields) + chunk("data", bytes_of(bits, bytes)))).at(0);
    };
    CHECK(only(extensible(1, 24), 0xffff'ff00) == -1.0 / 256);
    CHECK(only(extensible(3, 32), 0x3f00'0000) == 16384);
    CHECK(only(format(1, 1, 24), 0xff'ffff, 3) == -1.0 / 256);
    CHECK(only(format(1, 1, 12), 0x7ff0, 2) == 32752);
    CHECK(std::isnan(only(format(3, 1, 32), 0x7f80'0000)));

    CHECK(problem_with(format(7, 1, 8)) == compressed);
    CHECK(problem_with(extensible(2, 32)) == compressed);
    for (const std::string& fields : {format(1, 0, 16), format(1, 1, 0), format(1, 1, 40), format(3, 1, 16),
                                      format(1, 1, 16, 0), format(0xfffe, 1, 16)})
        CHECK(problem_with(fields) == bad_format);
    CHECK(fg::read_wav(riff(chunk("data", two_samples()))).problem == no_format);
    CHECK(fg::read_wav("x,y\n1,2\n3,4\n5,6\n").problem == not_wav);
}

TEST_CASE("several files are read as the compiler reads them, and must agree") {
    std::string files[] = {{mono_16_wav, sizeof mono_16_wav - 1},
                           {float_32_wav, sizeof float_32_wav - 1},
                           {mono_24_wav, sizeof mono_24_wav - 1}};
    fg::wav_clip<> storage[3];
    CHECK(same_rows(fg::read_wav<1>(files, storage, names).data, sounds));
    CHECK(fg::read_wav<2>(files, storage, names).problem == other_channels);
    CHECK(fg::read_wav<1>(files, storage, fg::file_classes{"up"}).problem == files_do_not_pair);

    files[1] = riff(chunk("fmt ", format(1, 1, 16, 16000)) + chunk("data", two_samples()));
    const auto mixed = fg::read_wav<1>(files, storage, names);
    CHECK((mixed.problem == mixed_rates && mixed.file == 2));
}
