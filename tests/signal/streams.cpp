#include "samples.hpp"

#include <foregone/signal.hpp>
#include <foregone/stream.hpp>

#include <catch.hpp>

#include <cstddef>

namespace fg = foregone;

namespace {

/// How many of the first three answers of a stream have the bits of the model.
template <class... Entries>
int right_answers() {
    static const auto model = fg::network<fg::input<52, 1>, Entries..., fg::dense<2>>::random();
    const auto x = synthetic_samples<float, 100>();
    fg::stream live{model, fg::hop{12}};
    int right = 0;
    for (std::size_t n = 0; n < 52 + 2 * 12; ++n)
        if (const auto answer = live.push({x[n]})) {
            fg::vector<float, 52> window;
            for (std::size_t i = 0; i < 52; ++i) window[i] = x[n - 51 + i];
            right += *answer == model(window) ? 1 : 0;
        }
    return right;
}

constexpr fg::mfcc_options short_frames{.frame = 16, .hop = 12, .bands = 4, .coefficients = 3};

} // namespace

TEST_CASE("a stream gives the bits of each whole window") {
    CHECK(right_answers<fg::spectrogram<16, 12>, fg::mel_bands<1000, 4>, fg::log_magnitude>() == 3);
    CHECK(right_answers<fg::mfcc<1000, short_frames>, fg::features<fg::mean>>() == 3);
    CHECK(right_answers<fg::high_pass<100, 5>, fg::features<fg::rms>>() == 3);
}

TEST_CASE("a model steps through its filter") {
    constexpr fg::network<fg::input<20, 2>, fg::low_pass<100, 5, 3>> model;
    constexpr auto x = synthetic_samples<float, 40>();
    constexpr auto whole = model(x);
    decltype(model)::state memory;
    for (std::size_t at = 0; at < 40; at += 2)
        CHECK(model.step(memory, {x[at], x[at + 1]}) == fg::vector{whole[at], whole[at + 1]});
}
