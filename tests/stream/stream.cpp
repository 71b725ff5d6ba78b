/// A stream gives what its model gives for each whole window, bit for bit.

#include "whole_windows.hpp"

#include <foregone/data/classes.hpp>

namespace {

template <class Model>
void check_hops(const Model& model) {
    for (const std::size_t hop : {1U, 5U, 31U}) check_windows(fg::stream{model, fg::hop{hop}}, model, hop);
}

template <class Net>
void check_every_kind() {
    const auto model = sample_model<Net>();
    const auto quantized = fg::quantize(model, sample_data<Net::inputs>());
    check_hops(model);
    check_hops(quantized);
    check_hops(fg::integer_only(quantized, fg::scales{100, 1000}));
}

using pooled = network<input<20, 2>, fg::standardise, conv1d<3, 3, relu>,
                       fg::residual<conv1d<3, 2, causal_padding, dilation<3>>>,
                       fg::depthwise1d<2, causal_padding>, fg::global_average_pool, dense<2>>;
using causal = network<input<12, 1>, conv1d<3, 3, relu, causal_padding>,
                       conv1d<3, 3, causal_padding, dilation<2>>, fg::last_position, dense<2>>;

} // namespace

TEST_CASE("convolutions are computed once, and padded edges again") {
    check_every_kind<pooled>();
    // One position takes 2 + 18 + 18 + 6 products. The edge is 3 + 1 of them, behind 2 that the first kernel
    // loses.
    STATIC_REQUIRE(fg::stream<pooled>::most_multiply_accumulates == 44 * (1 + 6) + 6);
}

TEST_CASE("a model that ends in its last position keeps nothing else") {
    check_hops(sample_model<causal>());
    STATIC_REQUIRE(fg::stream<causal>::most_multiply_accumulates == 9 + 27 + 6);
}

TEST_CASE("a window may be shorter than what its last position would see") {
    check_hops(
        sample_model<
            network<input<4, 1>, conv1d<2, 3, causal_padding, dilation<2>>, fg::last_position, dense<1>>>());
}

TEST_CASE("a recurrent layer starts anew in each window") {
    check_hops(sample_model<network<input<6, 2>, fg::gru<2>, dense<1>>>());
}

TEST_CASE("steps from a new state give the outputs of a window, in int8 too") {
    const auto model = sample_model<causal>();
    const auto data = sample_data<12>();
    const auto quantized = fg::quantize(model, data);
    causal::state in_float;
    decltype(quantized)::state in_int8;
    fg::vector<float, 2> last[2];
    for (const double sample : data.rows[0].inputs) {
        last[0] = model.step(in_float, fg::vector{sample});
        last[1] = quantized.step(in_int8, fg::vector{sample});
    }
    CHECK(last[0] == model(data.rows[0].inputs));
    CHECK(last[1] == quantized(data.rows[0].inputs));
}

TEST_CASE("an integer-only stream knows the class where rounding has made its outputs equal") {
    constexpr network<input<1>, dense<3, fg::softmax>> model{
        fg::inputs_by_units({{-0.01, 0, 0.01}}, {0, 0, 0})};
    constexpr fg::dataset<double, 2, 1, 1> range{{{{-20}, {0}}, {{20}, {0}}}};
    const auto sensor = fg::integer_only(fg::quantize(model, range));
    fg::stream live{sensor};
    const auto answer = live.push(15);
    CHECK(answer == fg::vector<std::int32_t, 3>{0, 0, 0});
    CHECK((answer && fg::argmax(*answer) == 2 && fg::predicted_class(*answer) == 2));
}

TEST_CASE("an integer-only model names its class, unless rounding hides it") {
    constexpr fg::class_list three{"low", "level", "high"};
    constexpr fg::dataset<double, 2, 1, 1> range{{{{-20}, {0}}, {{20}, {0}}}};
    using net = network<input<1>, dense<3, fg::softmax>>;
    fg::named<net, std::remove_const_t<decltype(three)>> model{
        net{fg::inputs_by_units({{-0.01, 0, 0.01}}, {0, 0, 0})}};
    fg::learn_names(model, {.outputs = fg::fingerprint_of(three)}, three);
    const auto quantized = fg::quantize(model, range);
    const auto coarse = fg::integer_only(quantized), fine = fg::integer_only(quantized, {.outputs = 1000});
    CHECK(fine.class_name(fine({15})) == "high");
    CHECK(fine.class_name(fine({-15})) == "low");
    CHECK(fine.class_name(fine.refusal()).empty());
    CHECK(coarse.class_name(coarse({15})).empty());
    const auto answer = fg::stream{coarse}.push(15);
    CHECK((answer && coarse.class_name(*answer) == "high" && fg::class_name(three, *answer) == "high"));
}

TEST_CASE("a sample may be numbers of any type, with or without braces") {
    constexpr network<input<1, 2>, fg::slice<0, 2>> same;
    fg::stream live{same};
    const std::int16_t x = 3, y = -4;
    CHECK(live.push({x, y}) == fg::vector{3.F, -4.F});
    CHECK(live.push({0.5F, 2}) == fg::vector{0.5F, 2.F});
    CHECK(live.push(y, x) == fg::vector{-4.F, 3.F});
}

TEST_CASE("no window spans samples that a full queue has lost") {
    constexpr network<input<3>, fg::slice<0, 3>> window;
    fg::stream live{window, fg::hop{1}, fg::samples_of<std::int16_t>};
    fg::sample_queue<std::int16_t, 1, 4> queue;
    for (std::int16_t sample = 1; sample <= 6; ++sample) CHECK(queue.push({sample}) == (sample <= 4));
    CHECK(queue.lost() == 2);
    CHECK(live.push_from(queue) == fg::vector{1.F, 2.F, 3.F});
    for (std::int16_t sample = 7; sample <= 9; ++sample) queue.push({sample});
    CHECK(live.push_from(queue) == fg::vector{2.F, 3.F, 4.F});
    CHECK(live.push_from(queue) == fg::vector{7.F, 8.F, 9.F});
    CHECK(!live.push_from(queue));
}
