#pragma once

/// The relaxations of the operations of an imported int8 model that are integer sums, products or maxima, and
/// then a `rescaling`. The others are in imported_curves.hpp.

#include <foregone/prove/int8/imported_steps.hpp>
#include <foregone/prove/int8/layers.hpp>
#include <foregone/quantize/tflite/layer.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::proving {

/// What the prover must know of a `Layer` whose `Operation` stands for the layer `Float`: its `relaxations`,
/// and whatever those ask of it.
template <class Layer, class Float = typename Layer::float_layer::original,
          class Operation = typename Layer::operation>
struct imported;

template <class Float, class Operation, tflite::rescaling Kind>
struct layer_relaxations<int8_arithmetic, tflite::layer<Float, Operation, Kind>>
    : imported<tflite::layer<Float, Operation, Kind>> {};

template <class Float, class Operation, tflite::rescaling Kind>
struct sums_of<tflite::layer<Float, Operation, Kind>>
    : imported<tflite::layer<Float, Operation, Kind>>::sums {};

template <class Layer, std::size_t Period = 1, class Rule = imported<Layer>>
using rescaled = saturating_line_relaxation<rescaling<Layer, Rule, Period>>;

/// Sums in which every weight is 1. Padding is zero.
template <class Float>
struct plain_sums {
    using layout = Float;
    using scalar = std::int32_t;
    static constexpr std::size_t terms = Float::terms, filters = 1;

    static constexpr double weight(const auto& /*layer*/, std::size_t /*term*/, std::size_t /*filter*/) {
        return 1;
    }
    static constexpr double bias(const auto& /*layer*/, std::size_t /*filter*/) { return 0; }
    static constexpr double reach(const auto& /*layer*/, std::size_t /*unit*/) {
        return double{-INT8_MIN} * terms;
    }
};

/// The weighted sums that an operation is, or starts with.
template <class Float, class Weights>
struct filter_sums : plain_sums<Float> {
    using operation = tflite::weighted_sums<Weights>;
    static constexpr std::size_t filters = Weights::filters;

    static constexpr const operation& in(const auto& layer) {
        if constexpr (requires { layer.sums; })
            return layer.sums;
        else
            return layer;
    }
    static constexpr double weight(const auto& layer, std::size_t term, std::size_t filter) {
        return in(layer).weight(term, filter);
    }
    static constexpr double pad(const auto& layer, std::size_t channel) {
        return in(layer).weights.pad_codes[channel];
    }

    static constexpr rescaled_sum of(const auto& layer, std::size_t f) {
        return {{in(layer).multipliers[f], in(layer).shifts[f]}, in(layer).biases[f], in(layer).codes};
    }
    static constexpr double reach(const auto& layer, std::size_t filter) {
        double magnitudes = 0;
        for (std::size_t k = 0; k < Float::terms; ++k) magnitudes += absolute(weight(layer, k, filter));
        return times(-INT8_MIN, magnitudes);
    }

    template <class Layer>
    using relaxation =
        std::conditional_t<has_sources<Float>, sparse_sums_relaxation<Layer>, dense_sums_relaxation<Layer>>;
};

template <class Layer, class Float, class Weights>
struct imported<Layer, Float, tflite::weighted_sums<Weights>> {
    using sums = filter_sums<Float, Weights>;
    using of_form = relaxations<typename sums::template relaxation<Layer>>;
    using of_activation = relaxations<rescaled<Layer, Weights::filters, sums>>;
};

/// An addition or a squared difference, on its own or as the `add` of an operation.
template <class Cell>
struct operands_of {
    static constexpr const Cell& in(const auto& layer) {
        if constexpr (requires { layer.add; })
            return layer.add;
        else
            return layer;
    }
    static constexpr operand_sum operands(const auto& layer) { return operand_sum(in(layer)); }
    static constexpr rescaled_sum of(const auto& layer, std::size_t /*unit*/) {
        return {in(layer).total, 0, in(layer).codes};
    }
    static constexpr double reach(const auto& layer, std::size_t /*unit*/) {
        const double size = operands(layer).reach();
        return std::is_same_v<Cell, tflite::addition> ? size : times(size, size);
    }
};

template <class Layer, class Float, class Weights>
struct imported<Layer, Float, tflite::sums_and_addition<Weights>> {
    using sums = filter_sums<Float, Weights>;
    using added = operands_of<tflite::addition>;
    using of_form = relaxations<typename sums::template relaxation<Layer>>;
    using of_activation =
        relaxations<rescaled<Layer, Weights::filters, sums>,
                    joining<operand_sum_relaxation<cell_by_cell<Float::outputs, true>, added>>,
                    rescaled<Layer, 1, added>>;
};

template <class Layer, class Float, class Cell>
struct imported<Layer, Float, tflite::join<Float, Cell>> {
    using last = rescaled<Layer, 1, operands_of<Cell>>;
    using of_form = relaxations<operand_sum_relaxation<Float, operands_of<Cell>>>;
    using of_activation = std::conditional_t<std::is_same_v<Cell, tflite::addition>, relaxations<last>,
                                             relaxations<square_relaxation<Float::outputs>, last>>;
};

template <class Layer, class Float>
struct imported<Layer, Float, tflite::join<Float, tflite::product>> {
    using operation = tflite::join<Float, tflite::product>;

    struct factors {
        using scalar = std::int32_t;

        static constexpr product_term term(const operation& layer, std::size_t u) {
            return {{Float::source(u, 0), Float::source(u, 1)},
                    1,
                    {static_cast<double>(layer.a.zero_point), static_cast<double>(layer.b.zero_point)}};
        }
    };
    static constexpr rescaled_sum of(const operation& layer, std::size_t /*unit*/) {
        return {layer.b.times, 0, layer.codes};
    }
    static constexpr double reach(const operation& /*layer*/, std::size_t /*unit*/) {
        return double{255} * 255;
    }

    using of_form = relaxations<product_relaxation<Layer, factors>>;
    using of_activation = relaxations<rescaled<Layer>>;
};

template <class Layer, class Float>
struct imported<Layer, Float, tflite::copy<Float>> : plain_sums<Float> {
    using operation = tflite::copy<Float>;
    using sums = plain_sums<Float>;

    static constexpr rescaled_sum of(const operation& layer, std::size_t u) {
        const tflite::operand& side = layer.sides[Float::source(u, 0) >= Float::inputs ? 1 : 0];
        return {side.times, -side.zero_point, layer.codes};
    }

    using of_form = relaxations<sparse_sums_relaxation<Layer>>;
    using of_activation = relaxations<rescaled<Layer, Float::outputs>>;
};

template <class Layer, class Float>
struct imported<Layer, Float, tflite::maximum<Float>> : plain_sums<Float> {
    using operation = tflite::maximum<Float>;

    static constexpr rescaled_sum of(const operation& layer, std::size_t /*unit*/) {
        return {real_factor::one, 0, layer.codes};
    }

    using of_form = relaxations<maximum_relaxation<Layer>>;
    using of_activation = relaxations<rescaled<Layer>>;
};

template <class Layer, class Float, class Window>
struct imported<Layer, Float, tflite::mean<Float, Window>> : plain_sums<Float> {
    using operation = tflite::mean<Float, Window>;

    struct sums : plain_sums<Float> {
        static constexpr double pad(const operation& layer, std::size_t /*channel*/) {
            return layer.input.zero_point;
        }
    };
    static constexpr rescaled_sum of(const operation& layer, std::size_t /*unit*/) {
        return {layer.input.times, -layer.input.zero_point * std::int32_t{Window::taps}, layer.codes};
    }

    using of_form = relaxations<sparse_sums_relaxation<Layer>>;
    using of_activation = relaxations<rescaled<Layer>>;
};

template <class Layer, class Float, class Window>
struct imported<Layer, Float, tflite::average<Float, Window>> {
    using operation = tflite::average<Float, Window>;

    struct sums : plain_sums<Float> {
        static constexpr double pad(const operation& layer, std::size_t /*channel*/) {
            return Float::counts_padding ? layer.pad : 0;
        }
    };
    struct division {
        static constexpr std::size_t width = Float::outputs, period = Float::evenly ? 1 : width;
        const operation* layer;

        [[nodiscard]] constexpr bool cannot_overflow(std::size_t /*unit*/) const {
            return layer->codes.low <= layer->codes.high;
        }
        [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
            const auto count =
                static_cast<double>(Float::evenly ? Window::taps : Window::taps_inside(u / Window::channels));
            return {{1 / count, static_cast<double>(layer->codes.zero_point)},
                    between(layer->codes.low, layer->codes.high),
                    0.5};
        }
        [[nodiscard]] constexpr interval results(std::size_t u, interval sum) const {
            return line_of(u).whole_range(sum);
        }
    };

    using of_form = relaxations<sparse_sums_relaxation<Layer>>;
    using of_activation = relaxations<saturating_line_relaxation<division>>;
};

} // namespace foregone::proving
