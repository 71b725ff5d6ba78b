#include "compilers.hpp"

#include <catch.hpp>
#include <foregone/conformance/samples.hpp>
#include <foregone/foregone.hpp>

#include <cstdint>

namespace fg = foregone;
using fg::dense, fg::input, fg::network, fg::detail::sample_data, fg::detail::sample_model;

namespace {

template <class Net>
auto small(const Net& model) {
    return fg::quantize(model, sample_data<Net::inputs>());
}

} // namespace

TEST_CASE("recurrent layers and causal convolutions, on a window and a step at a time") {
    const scratch_folder here{"c_recurrent"};
    const auto model = sample_model<
        network<input<6, 2>, fg::conv1d<3, 2, fg::tanh>, fg::gru<4, fg::all_steps>,
                fg::conv1d<4, 2, fg::dilation<2>, fg::causal_padding>, fg::lstm<17>, dense<1>>>();
    static_assert(fg::host::c_calls_for<decltype(model), void>::has_step);
    CHECK_IN_C(strictly()(model));
    CHECK_IN_C(strictly()(small(model)));
}

TEST_CASE("features, in float and in integers") {
    const scratch_folder here{"c_features"};
    using all = fg::features<fg::mean, fg::standard_deviation, fg::rms, fg::minimum, fg::maximum,
                             fg::zero_crossings, fg::bands<4>>;
    const auto model = small(sample_model<network<input<100, 2>, all, dense<3, fg::softmax>>>());
    CHECK_IN_C(strictly()(model));
    CHECK_IN_C(strictly<std::int16_t>()(fg::integer_only(model, {.inputs = 100, .outputs = 1000})));
}

TEST_CASE("filters and spectra") {
    const scratch_folder here{"c_spectra"};
    using cepstra = fg::mfcc<8000, fg::mfcc_options{.bands = 12, .coefficients = 5, .divide_by_peak = true}>;
    CHECK_IN_C(strictly<std::int16_t>()(network<input<400>, cepstra>{}));
    CHECK_IN_C(strictly()(network<input<16, 2>, fg::low_pass<100, 9.0, 3>, fg::high_pass<100, 1.0>,
                                  fg::notch<100, 25.0, 5>, fg::band_pass<100, 2.0, 8.0>, fg::fft>{}));
    CHECK_IN_C(
        strictly()(network<input<96>, fg::spectrogram<64>, fg::mel_bands<8000, 6>, fg::log_magnitude>{}));
}

TEST_CASE("sizes of 1, for which no loop is written") {
    const scratch_folder here{"c_ones"};
    using net =
        network<input<1>, fg::concatenate<dense<1, fg::tanh>, fg::sequence<>>, fg::reshape<2, 1>, fg::gru<1>>;
    CHECK_IN_C(strictly()(small(sample_model<net>())));
}

TEST_CASE("doubles") {
    const scratch_folder here{"c_doubles"};
    CHECK_IN_C(
        strictly()(sample_model<fg::basic_network<double, input<3, 2>, fg::gru<3>, dense<4, fg::gelu>,
                                                  fg::layer_norm, fg::elu, dense<2, fg::log_softmax>>>()));
}

TEST_CASE("categories") {
    const scratch_folder here{"c_categories"};
    using net = network<input<2>, fg::one_hot<fg::categories{1, "low", "high", "*/"}>, dense<1, fg::sigmoid>>;
    auto data = sample_data<2>();
    for (int row = 0; auto& each : data.rows) each.inputs[1] = row++ % 3;
    const auto model = sample_model<net>();
    CHECK_IN_C(strictly()(model));
    CHECK_IN_C(strictly()(fg::integer_only(fg::quantize(model, data), {.inputs = 1, .outputs = 1000})));
}

TEST_CASE("detectors") {
    const scratch_folder here{"c_detectors"};
    fg::dataset<double, 200, 4, 4> data{};
    const auto x = fg::detail::sample_rows<double, 200, 4>(fg::seed{3});
    for (std::size_t r = 0; r < 200; ++r) data.rows[r].inputs = data.rows[r].targets = x[r];
    const auto model = fg::make_detector(sample_model<network<input<4>, dense<2>, dense<4>>>(), data);
    CHECK_IN_C(strictly()(model));
    CHECK_IN_C(strictly()(fg::integer_only(fg::quantize(model, data), {.inputs = 100, .outputs = 1000})));
}
