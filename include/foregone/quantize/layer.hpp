#pragma once

/// A layer in integers. Each unit takes three steps, and only the second one rounds:
///
///     sum   = Σ weight(i, u)·x[i]
///     level = saturate((sum·multiplier + bias) >> shift)
///     code  = activation(level)
///
/// All of it fits 32 bits, whatever the inputs: see `cannot_overflow`.

#include <foregone/kernels/int8.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/quantize/coding.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// The activation of `linear` and `relu` layers. ReLU needs no step of its own: its lowest level stands for
/// zero or more, so saturation does its work.
template <class Code>
struct int8_identity {
    using code = Code;
    static constexpr int level_bits = 8 * sizeof(Code);

    [[nodiscard]] constexpr code operator()(std::int32_t level) const { return static_cast<code>(level); }

    friend constexpr bool operator==(const int8_identity&, const int8_identity&) = default;
};

/// Any element-wise activation. Levels have two bits more than codes, because the steep part of a curve such
/// as tanh covers only a third of them.
struct int8_table {
    using code = std::int8_t;
    static constexpr int level_bits = 10;
    static constexpr std::int32_t size = 1 << level_bits;

    code codes[size]{};

    [[nodiscard]] constexpr code operator()(std::int32_t level) const { return (codes + size / 2)[level]; }

    friend constexpr bool operator==(const int8_table&, const int8_table&) = default;
};

template <class Weights, class Activation>
struct int8_layer {
    using code = typename Activation::code;
    static constexpr std::size_t inputs = Weights::inputs;
    static constexpr std::size_t outputs = Weights::outputs;
    static constexpr std::size_t multiply_accumulates = Weights::terms * outputs;

    /// Whether the activation takes all levels at once, as softmax does. Those keep all their 32 bits.
    static constexpr bool joint = Activation::level_bits == 32;
    static constexpr std::size_t scratch_bytes = joint ? outputs * sizeof(std::int32_t) : 0;

    /// The calibrated range fills 24 bits before the shift, which leaves room for sums far outside it. The
    /// widest layers take 26, to keep their multipliers above 1.
    static constexpr int shift = joint ? 0 : (Weights::terms > 1024 ? 26 : 24) - Activation::level_bits;

    std::int32_t biases[outputs]{};
    std::uint16_t multipliers[outputs]{};
    Activation activation{};
    Weights weights{};

    /// In [−127, 127].
    [[nodiscard]] constexpr int weight(std::size_t input, std::size_t unit) const {
        return weights(input, unit);
    }

    /// It never falls as the sum rises.
    [[nodiscard]] constexpr std::int32_t level(std::size_t unit, std::int32_t sum) const {
        const std::int32_t scaled = sum * multipliers[unit] + biases[unit];
        if constexpr (joint)
            return scaled;
        else
            return kernels::int8::saturate<Activation::level_bits, shift>(scaled);
    }

    /// Whether the unit's arithmetic fits 32 bits for every input, given the sum of its weights' magnitudes.
    [[nodiscard]] constexpr bool cannot_overflow(std::size_t unit, std::int64_t magnitudes) const {
        const std::int64_t bias = biases[unit];
        return 128 * magnitudes * detail::larger<std::int64_t>(multipliers[unit], 1) +
                   (bias < 0 ? -bias : bias) <=
               INT32_MAX;
    }

    /// `x` and `y` must not overlap.
    FOREGONE_INLINE constexpr void forward(const std::int8_t* __restrict x, code* __restrict y) const {
        if constexpr (joint) {
            std::int32_t levels[outputs];
            kernels::int8::multiply(weights, x,
                                    [&](std::size_t u, std::int32_t sum) { levels[u] = level(u, sum); });
            activation.apply(levels, y);
        } else {
            kernels::int8::multiply(
                weights, x, [&](std::size_t u, std::int32_t sum) { y[u] = activation(level(u, sum)); });
        }
    }

    /// The same in a stack frame of its own, and in only one.
    [[gnu::noinline, gnu::flatten]] constexpr void forward_out_of_line(const std::int8_t* __restrict x,
                                                                       code* __restrict y) const {
        forward(x, y);
    }

    friend constexpr bool operator==(const int8_layer&, const int8_layer&) = default;
};

} // namespace foregone
