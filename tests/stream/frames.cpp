/// Frames of a spectrum are worked out once, and still give the bits of each whole window.

#include "whole_windows.hpp"

#include <foregone/signal.hpp>

TEST_CASE("the frames of a float model, and the convolutions behind them") {
    using net = network<input<45, 2>, fg::spectrogram<8, 4>, fg::standardise,
                        conv1d<2, 2, relu, causal_padding>, dense<2>>;
    const auto model = sample_model<net>();
    check_windows(fg::stream{model}, model, 4);
    check_windows(fg::stream{model, fg::hop{12}}, model, 12);
    check_windows(fg::stream{model, fg::hop{56}}, model, 56);
    STATIC_REQUIRE(fg::stream<net>::most_multiply_accumulates < net::multiply_accumulates / 2);
}

TEST_CASE("the frames in front of an int8 model") {
    using net =
        network<input<200>,
                fg::mfcc<2000, fg::mfcc_options{.frame = 32, .hop = 24, .bands = 6, .coefficients = 3}>,
                fg::features<fg::mean, fg::maximum>, fg::standardise, dense<2>>;
    const auto quantized = fg::quantize(sample_model<net>(), sample_data<net::inputs>());
    const fg::stream live{quantized, fg::hop{48}};
    check_windows(live, quantized, 48);
    STATIC_REQUIRE(sizeof live < net::inputs * sizeof(float) / 2);
}

TEST_CASE("the samples of a frame are kept as they are asked to be") {
    constexpr network<input<16>, fg::spectrogram<16>> model;
    fg::stream live{model, fg::hop{8}, fg::samples_of<std::int16_t>};
    STATIC_REQUIRE(sizeof live == sizeof(fg::stream{model}) - 16 * sizeof(std::int16_t));
    fg::vector<std::int16_t, 16> window;
    for (std::size_t n = 0; n < 16; ++n) window[n] = static_cast<std::int16_t>(n * n);
    for (std::size_t n = 0; n < 15; ++n) live.push(window[n]);
    CHECK(live.push(window[15]) == model(window));
}
