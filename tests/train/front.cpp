// Models with fixed layers in front, on windows.
#include <foregone/foregone.hpp>

#include <catch.hpp>

#include <cstddef>
#include <limits>

namespace fg = foregone;

namespace {

std::size_t rows_seen = 0;

/// The spread of a window. It counts its rows, and claims to take so many `Steps`.
template <class T, std::size_t Length, fg::steps Steps>
struct spread_layer : fg::features_layer<T, Length, 1, fg::standard_deviation> {
    using self = spread_layer;
    static constexpr fg::steps forward_steps = Steps;
    static constexpr std::size_t sample_rate = 100;

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        if (!std::is_constant_evaluated()) rows_seen += rows;
        spread_layer::features_layer::forward(x, z, rows);
    }
};

template <fg::steps Steps>
struct spread {
    static constexpr bool fixed = true;

    template <class T, class Shape>
    using layer = spread_layer<T, Shape::size, Steps>;
};

/// Four recordings around 500, which swing by 1 or by 9.
constexpr auto samples = [] {
    fg::dataset<double, 48, 1, 1, fg::class_list<2, 10>> all{{}, {"calm", "wild"}};
    for (std::uint32_t n = 0; n < 48; ++n) {
        const std::uint32_t take = n / 12, label = take % 2;
        all.rows[n] = {{500.0 + (label == 0 ? 1.0 : 9.0) * (n * n % 5)}, {}, label, take};
    }
    return all;
}();
constexpr auto clips = fg::windows<samples, 8, fg::hop{2}>();
constexpr auto parts = fg::split<clips, fg::holding_out{2, 3}>();

template <fg::steps Steps>
using net = fg::network<fg::input<8, 1>, spread<Steps>, fg::dense<2, fg::softmax>>;

constexpr fg::epochs few{20};
constexpr fg::early_stopping watching{parts.test};
constexpr auto model = fg::train<net<100>, parts.train, few, watching>();
static_assert(fg::accuracy<model, parts.test>() == 1 &&
              model.class_name(model(clips.rows[3].inputs)) == "wild");

// The scaling stands behind the front, and so has seen spreads and not samples.
static_assert(model.layer<1>().offset()[0] > 1 && model.layer<1>().offset()[0] < 20);

constexpr auto small = fg::quantize<model, clips>();
static_assert(fg::accuracy<small, clips>() == 1);

// Here each row is more than a slice, and the macros have stages for the rows.
FOREGONE_TRAIN(sliced, net<2 * fg::slice_budget>, parts.train, few, watching);
static_assert(sliced.layer<2>().parameters == model.layer<2>().parameters);
static_assert(fg::accuracy<sliced, parts.test>() == 1);

} // namespace

TEST_CASE("each row goes through the front once, and round brackets give the compiler's bits") {
    rows_seen = 0;
    auto windows = parts.train;
    const auto result = fg::train<net<100>>(windows, few, watching);
    CHECK(rows_seen == clips.size());
    CHECK(fg::without_names(result.model) == fg::without_names(model));
    CHECK(result.model.classes[1] == "wild");
    CHECK(fg::quantize(model, clips)(clips.rows[0].inputs) == small(clips.rows[0].inputs));

    const auto further = fg::train(result.model, windows, few);
    CHECK(further.model.layer<1>() == model.layer<1>());
    CHECK(further.model.layer<2>() != model.layer<2>());
}

TEST_CASE("problems are those of the data before the front") {
    auto faulty = samples;
    faulty.rows[9].inputs[0] = std::numeric_limits<double>::infinity();
    fg::window_place places[12];
    const auto result = fg::train<net<100>>(fg::windows<8>(faulty, places, fg::hop{2}).data, few, watching);
    CHECK(result.problem == fg::training_problem::input_out_of_range);
    CHECK((result.row == 2 && result.column == 8));

    auto faster = clips;
    faster.sample_rate = 200;
    CHECK(fg::train<net<100>>(faster, few, watching).problem == fg::training_problem::other_sample_rate);
    CHECK(fg::quantize(model, faster).problem == fg::quantization_problem::other_sample_rate);
    CHECK(fg::score<fg::error_accumulator<net<100>>>(net<100>{}, faster).problem ==
          fg::training_problem::other_sample_rate);
}
