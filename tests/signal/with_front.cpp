#include "samples.hpp"

#include <foregone/conformance.hpp>
#include <foregone/foregone.hpp>

#include <catch.hpp>

#include <cmath>

namespace fg = foregone;

namespace {

using samples = fg::input<30>;
using spectra = fg::spectrogram<8, 8>;
constexpr fg::network<samples, spectra> front;
constexpr auto x = synthetic_samples<float, 30>();

// It takes the 3 x 5 spectra in another shape, and its join reads the input, as an imported graph's may.
using body = fg::network<fg::input<5, 3, 1>, fg::conv2d<1, 1>, fg::reading<fg::addition, 1, 2>, fg::dense<2>>;
constexpr auto model = body::random();

} // namespace

TEST_CASE("a float model takes samples behind its front, and keeps the names of its outputs") {
    constexpr fg::model_names names{{3}, {5}};
    constexpr auto whole = fg::with_front<samples, spectra>(fg::with_names<body, names>{model});
    STATIC_REQUIRE(whole(x) == model(front(x)));
    STATIC_REQUIRE((!whole.names.inputs.known() && whole.names.outputs == names.outputs));
}

TEST_CASE("so does an int8 model, also in slices and through a file") {
    fg::dataset<float, 2, 15, 1> data{};
    data.rows[1].inputs = front(x);
    const auto quantized = fg::quantize(model, data);
    const auto whole = fg::with_front<samples, spectra>(quantized);
    CHECK(whole(x) == quantized(front(x)));
    CHECK(fg::detail::check_round_trip(whole));

    const auto in_slices = [&](const auto& given) {
        return outputs_from(whole, given, fg::run_whole(inference_of(whole, given), 1).y);
    };
    CHECK(in_slices(x) == whole(x));
    auto spoilt = x;
    spoilt[3] = fg::math::not_a_number<float>;
    CHECK((std::isnan(in_slices(spoilt)[0]) && std::isnan(whole(spoilt)[0])));
}
