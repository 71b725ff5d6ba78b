#pragma once

/// What the layers of an imported int8 model do. Each operation takes its geometry from the float `Layer`
/// that it stands for, and `run(x, y, range...)` sets all outputs, or a range of its parts.

#include <foregone/kernels/int8/convolution.hpp>
#include <foregone/kernels/int8/dense.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/quantize/tflite/cell_rules.hpp>
#include <foregone/quantize/tflite/fixed_point.hpp>
#include <foregone/quantize/tflite/output_stages.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::tflite {

/// A dense layer or a convolution: code = codes(rescale(Σ weight·x + bias)). The input's zero point is folded
/// into the bias.
template <class Weights>
struct weighted_sums {
    using weights_type = Weights;
    static constexpr const char* names[3] = {"tflite_sums", "tflite_shrinking_sums", "tflite_rectified_sums"};
    static constexpr const char* name = names[0];
    static constexpr std::size_t terms = Weights::terms, filters = Weights::filters;

    std::int32_t biases[filters]{};
    std::int32_t multipliers[filters]{};
    std::int8_t shifts[filters]{};
    code_range codes;
    Weights weights{};

    [[nodiscard]] constexpr int weight(std::size_t term, std::size_t filter) const {
        return weights(term, filter);
    }

    [[nodiscard, gnu::always_inline]] constexpr std::int8_t code_of(std::size_t f, std::int32_t sum) const {
        return codes(rescale(wrapping_sum(sum, biases[f]), multipliers[f], shifts[f]));
    }

    [[gnu::always_inline]] constexpr void run(const std::int8_t* x, std::int8_t* __restrict y,
                                              auto... range) const {
        const auto finish = [&](std::size_t u, std::size_t f, std::int32_t sum) { y[u] = code_of(f, sum); };
        kernels::int8::multiply(weights, x, finish, range...);
    }

    /// The same for all outputs, at run time.
    template <rescaling Kind>
    [[gnu::always_inline]] void run_as(const std::int8_t* x, std::int8_t* __restrict y) const {
        run_into<Kind>(x, kernels::int8::write_to<std::int8_t>{y});
    }
    template <rescaling Kind, class Write>
    [[gnu::always_inline]] void run_into(const std::int8_t* x, Write write) const {
        typename known_factors<Kind, weighted_sums>::room copies;
        const known_factors<Kind, weighted_sums> factors{*this, copies};
        kernels::int8::multiply(
            weights, x,
            kernels::int8::output_stage<known_factors<Kind, weighted_sums>, Write>{factors, write});
    }

    static constexpr void visit(auto& self, auto& walk) {
        walk.row(+self.biases, filters);
        walk.row(+self.multipliers, filters);
        walk.row(+self.shifts, filters);
        code_range::visit(self.codes, walk);
        walk.weights(self);
    }
    friend constexpr bool operator==(const weighted_sums&, const weighted_sums&) = default;
};

/// The same with a second signal added, as at the end of a residual block. The sums are then never stored,
/// and each output can take the place of the code that it adds.
template <class Weights>
struct sums_and_addition {
    using weights_type = Weights;
    static constexpr const char* names[3] = {"tflite_sums_add", "tflite_shrinking_sums_add",
                                             "tflite_rectified_sums_add"};
    static constexpr const char* name = names[0];
    static constexpr std::size_t terms = Weights::terms;

    weighted_sums<Weights> sums;
    addition add;

    [[gnu::always_inline]] constexpr void run(auto x, std::int8_t* y, auto... range) const {
        const auto finish = [&](std::size_t u, std::size_t f, std::int32_t sum) {
            y[u] = add(sums.code_of(f, sum), x.b[u]);
        };
        kernels::int8::multiply(sums.weights, x.a, finish, range...);
    }

    template <rescaling Kind>
    [[gnu::always_inline]] void run_as(auto x, std::int8_t* y) const {
        const prepared_addition<Kind, Weights::outputs> added{add};
        const auto add_rows = [&](std::size_t u, const std::int8_t* codes, std::size_t count)
                                  FOREGONE_INT8_INLINE { added(y + u, codes, x.b + u, count); };
        sums.template run_into<Kind>(x.a, kernels::int8::write_rows<decltype(add_rows)>{add_rows});
    }

    static constexpr void visit(auto& self, auto& walk) {
        weighted_sums<Weights>::visit(self.sums, walk);
        addition::visit(self.add, walk);
    }
    friend constexpr bool operator==(const sums_and_addition&, const sums_and_addition&) = default;
};

/// Two signals, through a rule of cell_rules.hpp.
template <class Layer, class Rule>
struct join : Rule {
    constexpr void run(auto x, std::int8_t* y, std::size_t first = 0,
                       std::size_t last = Layer::outputs) const {
        for (std::size_t u = first; u < last; ++u)
            y[u] = (*this)(x.a[Layer::source(u, 0)], x.b[Layer::source(u, 1) - Layer::inputs]);
    }
};

/// A signal and a constant for each channel, likewise.
template <class Layer, class Rule>
struct with_constants : Rule {
    std::int8_t constants[Layer::filters]{};

    constexpr void run(const std::int8_t* x, std::int8_t* y, std::size_t first = 0,
                       std::size_t last = Layer::outputs) const {
        for (std::size_t u = first; u < last; ++u) y[u] = (*this)(x[u], constants[u % Layer::filters]);
    }

    static constexpr void visit(auto& self, auto& walk) {
        Rule::visit(self, walk);
        walk.row(+self.constants, Layer::filters);
    }
    friend constexpr bool operator==(const with_constants&, const with_constants&) = default;
};

/// A slice or a concatenation. An input whose coding is not the output's is rescaled.
template <class Layer>
struct copy {
    static constexpr char name[] = "tflite_copy";

    operand sides[2];
    code_range codes;

    constexpr void run(auto x, std::int8_t* y, std::size_t first = 0,
                       std::size_t last = Layer::outputs) const {
        for (std::size_t u = first; u < last; ++u) {
            const std::size_t at = Layer::source(u, 0);
            const operand& side = sides[at >= Layer::inputs ? 1 : 0];
            const bool same_scale = side.times == factor{1 << 30, 1};
            y[u] = codes(same_scale ? x[at] - side.zero_point : side.times(x[at] - side.zero_point));
        }
    }

    static constexpr void visit(auto& self, auto& walk) {
        for (auto& side : self.sides) operand::visit(side, walk);
        code_range::visit(self.codes, walk);
    }
    friend constexpr bool operator==(const copy&, const copy&) = default;
};

template <class Layer>
struct maximum {
    static constexpr char name[] = "tflite_max_pool";

    code_range codes; ///< with a zero point of 0

    constexpr void run(const std::int8_t* x, std::int8_t* y, std::size_t first, std::size_t last) const {
        int8_maximum<Layer>::forward_part(x, y, first, last);
        clip(y, first, last);
    }
    constexpr void run(const std::int8_t* x, std::int8_t* y) const {
        int8_maximum<Layer>::forward(x, y);
        clip(y, 0, Layer::outputs);
    }

    constexpr void clip(std::int8_t* y, std::size_t first, std::size_t last) const {
        if (codes != code_range{})
            for (std::size_t u = first; u < last; ++u) y[u] = codes(y[u]);
    }

    static constexpr void visit(auto& self, auto& walk) { code_range::visit(self.codes, walk); }
    friend constexpr bool operator==(const maximum&, const maximum&) = default;
};

/// An average pool divides the sum of the codes themselves, and rounds halves away from the code 0.
template <class Layer, class Window = typename Layer::geometry::window>
struct average {
    static constexpr const char* name =
        Layer::counts_padding ? "tflite_average_pool_with_zeros" : "tflite_average_pool";

    std::int8_t pad = 0;
    code_range codes; ///< with a zero point of 0

    constexpr void run(const std::int8_t* x, std::int8_t* y, auto... range) const {
        const auto finish = [y, own = codes](std::size_t u, std::int32_t sum) {
            const auto count = static_cast<std::int32_t>(
                Layer::evenly ? Window::taps : Window::taps_inside(u / Window::channels));
            y[u] = own((sum > 0 ? sum + count / 2 : sum - count / 2) / count);
        };
        kernels::int8::window_sums<Window>(
            x, [&](std::size_t) { return Layer::counts_padding ? pad : 0; }, finish, range...);
    }

    static constexpr void visit(auto& self, auto& walk) {
        walk.rows_of_one(self.pad);
        code_range::visit(self.codes, walk);
    }
    friend constexpr bool operator==(const average&, const average&) = default;
};

/// MEAN and SUM rescale the sum instead. The division by the count is in the factor.
template <class Layer, class Window = typename Layer::geometry::window>
struct mean {
    static constexpr char name[] = "tflite_mean";

    operand input;
    code_range codes;

    constexpr void run(const std::int8_t* x, std::int8_t* y, auto... range) const {
        const auto finish = [&](std::size_t u, std::int32_t sum) {
            y[u] = codes(input.times(sum - input.zero_point * std::int32_t{Window::taps}));
        };
        kernels::int8::window_sums<Window>(
            x, [&](std::size_t) { return input.zero_point; }, finish, range...);
    }

    static constexpr void visit(auto& self, auto& walk) {
        operand::visit(self.input, walk);
        code_range::visit(self.codes, walk);
    }
    friend constexpr bool operator==(const mean&, const mean&) = default;
};

/// Any function of one code.
template <class Layer>
struct table {
    static constexpr char name[] = "tflite_table";

    std::int8_t codes[256]{};

    constexpr void run(const std::int8_t* x, std::int8_t* y, std::size_t first = 0,
                       std::size_t last = Layer::outputs) const {
        for (std::size_t u = first; u < last; ++u) y[u] = codes[x[u] - INT8_MIN];
    }

    static constexpr void visit(auto& self, auto& walk) { walk.row(+self.codes, sizeof self.codes); }
    friend constexpr bool operator==(const table&, const table&) = default;
};

} // namespace foregone::tflite
