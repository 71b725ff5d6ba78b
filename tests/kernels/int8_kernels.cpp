/// The target's int8 kernels against the definitions, on shapes that the compiler draws from SEED, and on
/// some that are chosen for their corners. The first rounds have the extreme weights and inputs.

#include "../firmware/expect.hpp"

#include <foregone/graph/window.hpp>
#include <foregone/math/random.hpp>
#include <foregone/quantize/tflite/operations.hpp>

#include <board.hpp>

#ifndef SEED
#define SEED 1
#endif
#ifndef SHAPES
#define SHAPES 8
#endif

namespace fg = foregone;
namespace int8 = fg::kernels::int8;
using fg::tflite::rescaling;

namespace {

struct drawn_shape {
    std::size_t height, width, channels, filters, groups;
    fg::window_axis down, across;
};

constexpr drawn_shape draw_shape(unsigned number) {
    fg::random_source random{{1000 * SEED + number}};
    const auto up_to = [&](unsigned most) { return std::size_t{1} + random.below(most); };
    const auto axis = [&](std::size_t length) {
        for (;;) {
            fg::window_axis made{up_to(3) == 1 ? up_to(5) : 3, (up_to(5) + 1) / 2, up_to(5) / 5 + 1};
            if (up_to(3) > 1) made.before = up_to(3) - 1, made.after = up_to(3) - 1;
            if (made.fits(length)) return made;
        }
    };
    const std::size_t height = up_to(4) == 1 ? 1 : up_to(7), width = up_to(13);
    const std::size_t channels = up_to(2) == 1 ? 4 * up_to(5) : up_to(11);
    const bool depthwise = number % 3 == 0;
    return {height,
            width,
            channels,
            depthwise ? channels * (up_to(4) / 4 + 1) : up_to(14),
            depthwise ? channels : 1,
            height == 1 ? fg::window_axis{} : axis(height),
            axis(width)};
}

template <drawn_shape Shape>
using geometry_of = fg::convolution_geometry<
    fg::sliding_window<fg::shape<Shape.height, Shape.width, Shape.channels>, Shape.down, Shape.across>,
    Shape.filters, Shape.groups>;

constexpr std::size_t most_cells = 4096, rounds = 7;
fg::random_source generator{{SEED}};
std::int8_t input_room[most_cells], given[most_cells], found[most_cells];
std::int32_t sums[most_cells / 2];

int between(int low, int high) {
    return low + static_cast<int>(generator.below(static_cast<unsigned>(high - low + 1)));
}

/// The lowest, the highest, or any.
std::int8_t code_for(std::size_t choice, int low = INT8_MIN) {
    return static_cast<std::int8_t>(choice == 0 ? low : choice == 1 ? INT8_MAX : between(low, INT8_MAX));
}

/// They end with their array, so that a sanitizer sees a read beyond them, or else start at each alignment.
std::int8_t* draw_inputs(std::size_t count, std::size_t round) {
    std::int8_t* const x = input_room + (round % 2 == 0 ? most_cells - count : round / 2);
    for (std::size_t i = 0; i < count; ++i) x[i] = code_for(round / 2);
    return x;
}

/// Fills the weights, and sets `sums` by the definition.
template <class Weights>
void draw_weights(Weights& weights, const std::int8_t* x, std::size_t round) {
    static_assert(Weights::inputs + 4 <= most_cells && Weights::outputs <= most_cells / 2);
    const std::int8_t* pad = nullptr;
    if constexpr (requires { weights.pad_codes; }) {
        for (std::int8_t& code : weights.pad_codes) code = code_for(round / 2);
        pad = weights.pad_codes;
    }
    for (std::size_t f = 0; f < Weights::filters; ++f) {
        std::int8_t row[Weights::terms];
        for (std::int8_t& weight : row) weight = code_for(round < 4 ? round % 2 : 2, -127);
        weights.set(f, row);
        for (std::size_t u = f; u < Weights::outputs; u += Weights::filters) {
            sums[u] = 0;
            for (std::size_t k = 0; k < Weights::terms; ++k) {
                const std::size_t at = int8::source_of<Weights>(u, k);
                sums[u] += row[k] * (at < Weights::inputs ? x[at] : pad[at - Weights::inputs]);
            }
        }
    }
}

void expect_none(std::size_t wrong, const char* what, std::size_t inputs, std::size_t outputs) {
    if (wrong > 0) board::print(wrong, " wrong of ", outputs, " outputs, from ", inputs, " inputs");
    expect(wrong == 0, what);
}

template <class Weights>
[[gnu::noinline]] void check_sums() {
    static Weights weights;
    static std::int32_t computed[Weights::outputs];
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::int8_t* const x = draw_inputs(Weights::inputs, round);
        draw_weights(weights, x, round);
        for (std::int32_t& sum : computed) sum = INT32_MIN;
        int8::multiply(weights, x, [](std::size_t u, std::size_t, std::int32_t sum) { computed[u] = sum; });
        std::size_t wrong = 0;
        for (std::size_t u = 0; u < Weights::outputs; ++u) wrong += computed[u] != sums[u] ? 1 : 0;
        expect_none(wrong, "the sums are exact", Weights::inputs, Weights::outputs);
    }
}

/// Factors are powers of two in every other round, which makes ties common.
template <class Weights, rescaling Kind>
[[gnu::noinline]] void check_codes(auto& layer, fg::tflite::weighted_sums<Weights>& own, const auto& run,
                                   const auto& expected) {
    for (std::size_t round = 0; round < 2 * rounds; ++round) {
        const std::int8_t* const x = draw_inputs(Weights::inputs, round);
        draw_weights(own.weights, x, round);
        own.codes = {Kind == rescaling::rectified ? code_for(0) : code_for(2)};
        if (Kind == rescaling::any)
            own.codes.low = code_for(0) / 2, own.codes.high = static_cast<std::int8_t>(between(0, 127));
        for (std::size_t f = 0; f < Weights::filters; ++f) {
            own.multipliers[f] = round % 2 == 0 ? 1 << 30 : between(1 << 30, INT32_MAX - 1) + 1;
            own.shifts[f] = static_cast<std::int8_t>(
                round == 5 ? between(-31, -20) : between(-9, Kind == rescaling::any ? 2 : -1));
            own.biases[f] =
                round == 5 ? between(-(1 << 30) + 1, (1 << 30) - 1) : between(-300, 300) - sums[f];
        }
        for (std::size_t u = 0; u < Weights::outputs; ++u) found[u] = given[u] = code_for(2);
        run(layer, x);
        std::size_t wrong = 0;
        for (std::size_t u = 0; u < Weights::outputs; ++u)
            wrong += found[u] != expected(own.code_of(u % Weights::filters, sums[u]), given[u]) ? 1 : 0;
        expect_none(wrong, "the codes are the reference's", Weights::inputs, Weights::outputs);
    }
}

template <class Weights, rescaling Kind>
void check_codes() {
    static fg::tflite::weighted_sums<Weights> layer;
    check_codes<Weights, Kind>(
        layer, layer, [](auto& own, const std::int8_t* x) { own.template run_as<Kind>(x, found); },
        [](std::int8_t code, int) { return code; });
}

/// In place, as in a residual block.
template <class Weights, rescaling Kind>
void check_added_codes() {
    static fg::tflite::sums_and_addition<Weights> layer;
    layer.add = fg::tflite::addition::of({0.031F, 17}, {0.0071F, -100}, {0.04F, 3}, {3}, 1, -1);
    check_codes<Weights, Kind>(
        layer, layer.sums,
        [](auto& own, const std::int8_t* x) {
            own.template run_as<Kind>(int8::joined_codes<Weights::inputs>{x, found}, found);
        },
        [](int code, int other) { return layer.add(code, other); });
}

template <class Weights>
[[gnu::noinline]] void check_levels() {
    static fg::int8_layer<Weights, fg::int8_identity<std::int8_t>> layer;
    for (std::size_t round = 4; round < rounds; ++round) {
        const std::int8_t* const x = draw_inputs(Weights::inputs, round);
        draw_weights(layer.weights, x, round);
        for (std::size_t f = 0; f < Weights::filters; ++f)
            layer.multipliers[f] = static_cast<std::uint16_t>(between(1, 200)),
            layer.biases[f] = between(-(1 << 23), 1 << 23);
        layer.forward_out_of_line(x, found);
        std::size_t wrong = 0;
        for (std::size_t u = 0; u < Weights::outputs; ++u) {
            const std::size_t f = u % Weights::filters;
            wrong += found[u] != fg::detail::clamped<std::int32_t>(
                                     (sums[u] * layer.multipliers[f] + layer.biases[f]) >> 16, -128, 127)
                         ? 1
                         : 0;
        }
        expect_none(wrong, "the levels are right", Weights::inputs, Weights::outputs);
    }
}

template <class Window>
[[gnu::noinline]] void check_pools() {
    constexpr std::size_t channels = Window::channels, inputs = Window::padding * channels,
                          outputs = Window::positions * channels;
    const std::int8_t* const x = draw_inputs(inputs, 4 + SEED % 2);
    int8::window_maxima<Window>(x, found);
    int8::window_sums<Window>(
        x, [](std::size_t channel) { return static_cast<int>(channel) - 9; },
        [](std::size_t u, std::int32_t sum) { sums[u] = sum; });
    std::size_t wrong = 0;
    for (std::size_t u = 0; u < outputs; ++u) {
        int largest = INT8_MIN, sum = 0;
        for (std::size_t tap = 0; tap < Window::taps; ++tap) {
            const std::size_t at = Window::under(u / channels, tap) * channels + u % channels;
            sum += at < inputs ? x[at] : static_cast<int>(u % channels) - 9;
            if (at < inputs && x[at] > largest) largest = +x[at];
        }
        wrong += found[u] != largest || sums[u] != sum ? 1 : 0;
    }
    expect_none(wrong, "the pools are right", inputs, outputs);
}

template <drawn_shape Shape>
using weights_of = int8::convolution_weights<geometry_of<Shape>>;

template <unsigned Number>
void check_drawn() {
    using weights = weights_of<draw_shape(Number)>;
    constexpr unsigned turn = (Number + SEED) % 8;
    if constexpr (turn % 2 == 0) check_sums<weights>();
    if constexpr (turn == 1) check_levels<weights>();
    if constexpr (turn % 2 == 1 && turn > 1) check_codes<weights, static_cast<rescaling>(turn / 2 - 1)>();
    if constexpr (turn % 4 == 0) check_pools<typename weights::window>();
}

} // namespace

int main() {
    []<unsigned... Number>(std::integer_sequence<unsigned, Number...>) {
        (check_drawn<Number>(), ...);
    }(std::make_integer_sequence<unsigned, SHAPES>{});

    constexpr fg::window_axis same{3, 1, 1, 1, 1};
    check_sums<weights_of<drawn_shape{3, 3, 68, 5, 1, same, same}>>();    // longer than a span
    check_sums<weights_of<drawn_shape{11, 11, 3, 6, 1, same, same}>>();   // from a filled copy
    check_sums<weights_of<drawn_shape{7, 6, 5, 4, 1, {2, 2, 2}, {2}}>>(); // runs that share a word
    check_sums<weights_of<drawn_shape{1, 3, 1100, 4, 1, {}, {}}>>();      // spans of two lengths
    check_sums<int8::dense_weights<643, 37>>();
    check_codes<int8::dense_weights<643, 37>, rescaling::shrinking>(); // widened first
    // Without their rows of padding: the top and the bottom, and then two at the top.
    check_codes<weights_of<drawn_shape{3, 7, 36, 12, 1, same, same}>, rescaling::shrinking>();
    check_levels<weights_of<drawn_shape{4, 13, 32, 16, 1, {2, 1, 2, 2, 0}, {3, 2, 1, 0, 1}}>>();
    check_codes<weights_of<drawn_shape{5, 15, 20, 20, 20, same, same}>, rescaling::rectified>();
    check_added_codes<weights_of<drawn_shape{16, 8, 4, 16, 1, {}, {}}>, rescaling::shrinking>(); // by tables
    check_added_codes<int8::dense_weights<21, 11>, rescaling::any>();
    return failures;
}
