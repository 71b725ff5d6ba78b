#pragma once

/// The steps of an int8 model, as docs/int8-arithmetic.md defines them. A step that never turns back gets its
/// exact range from the model's own code, run at both ends.

#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/prove/relax/dense_sums.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/quantize/int8/softmax.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

template <class Code>
inline constexpr interval all_codes{lowest_code<Code>, lowest_code<Code> + code_span<Code>};

/// Half a step, and three roundings in `T` of numbers up to 256.
template <class T, std::size_t Width>
struct encoding_steps {
    static constexpr std::size_t width = Width;
    const row_codings<input_coding<T>, Width>* codings;

    [[nodiscard]] constexpr bool is_sound(std::size_t u) const {
        const auto [low, high, gain] = (*codings)[u];
        return is_below(ceiling<T>, static_cast<double>(low)) &&
               is_below(ceiling<T>, static_cast<double>(high)) &&
               is_below(ceiling<double>, static_cast<double>(gain)) && low <= high && gain >= 0 &&
               span(u) < 255.499_double;
    }
    [[nodiscard]] constexpr double span(std::size_t u) const {
        const auto [low, high, gain] = (*codings)[u];
        return times(static_cast<double>(high) - static_cast<double>(low), static_cast<double>(gain));
    }
    [[nodiscard]] constexpr ramp ramp_of(std::size_t u) const {
        const auto gain = static_cast<double>((*codings)[u].gain);
        const double start = times(gain, static_cast<double>((*codings)[u].low));
        return {{gain, -128 - start}, {-128, span(u) - 128}, 0.5 + 1024 * ulp<T>};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval x) const {
        return between((*codings)[u].encode(static_cast<T>(x.low)),
                       (*codings)[u].encode(static_cast<T>(x.high)));
    }
};

/// The weight with which output u reads input i.
template <class Layer>
constexpr int weight_between(const Layer& layer, std::size_t i, std::size_t u) {
    if constexpr (has_sources<Layer>) {
        int sum = 0;
        for (std::size_t k = 0; k < Layer::terms; ++k)
            if (Layer::source(u, k) == i) sum += layer.weight(k, u % Layer::filters);
        return sum;
    } else {
        return layer.weight(i, u);
    }
}

/// The sums are exact.
template <class Layer>
struct integer_sum_stage : affine_map<Layer::inputs, Layer::outputs> {
    using map = affine_map<Layer::inputs, Layer::outputs>;

    constexpr explicit integer_sum_stage(const Layer& layer)
        : map([&](std::size_t i,
                  std::size_t u) { return i < Layer::inputs ? weight_between(layer, i, u) : 0; },
              128) {}

    constexpr bool relax(const interval* x, interval* z, typename map::relaxation& relaxed,
                         bool /*sharp*/) const {
        this->spread(x, z, relaxed, {}, [](std::size_t, double) { return double{0}; });
        return true;
    }
};

/// From sums to levels. Before a softmax it gives scores instead, each with the half tick that its distance
/// from the top is rounded by, and the rounding of the table of powers.
template <class Layer>
struct level_steps {
    static constexpr std::size_t width = Layer::outputs;
    static constexpr double score_error = detail::exponent_step / 2 + 0x1p-13;
    const Layer* layer;

    [[nodiscard]] constexpr bool is_sound(std::size_t u) const {
        std::int64_t magnitudes = 0;
        for (std::size_t i = 0; i < Layer::terms; ++i) {
            const int weight = layer->weight(i, u);
            magnitudes += weight < 0 ? -weight : weight;
        }
        return layer->cannot_overflow(u, magnitudes);
    }
    [[nodiscard]] constexpr double unit() const {
        if constexpr (Layer::joint)
            return detail::exponent_step /
                   static_cast<double>(std::int64_t{1} << layer->activation.input_shift);
        else
            return double{1} / (1 << Layer::shift);
    }
    [[nodiscard]] constexpr ramp ramp_of(std::size_t u) const {
        const line exact{times(layer->multipliers[u], unit()), times(layer->biases[u], unit())};
        if constexpr (Layer::joint) {
            return {exact, anything, score_error};
        } else {
            constexpr double half = 1 << (decltype(layer->activation)::level_bits - 1);
            return {{exact.slope, exact.offset - 0.5}, {-half, half - 1}, 0.5};
        }
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval sums) const {
        const auto [low, high] = integers_in(sums);
        const interval levels = between(layer->level(u, low), layer->level(u, high));
        return Layer::joint
                   ? widened(scaled(levels, unit()), score_error + own_slack(levels.magnitude() * unit()))
                   : levels;
    }
};

/// From the real softmax or log-softmax of the scores to codes. Each power is cut to a whole number, which
/// takes less than 1 from a sum of at least 2¹⁵. Softmax then loses half a code to its reciprocal and half to
/// rounding. The logarithm is within a tick, and is rounded to half a code.
template <class Layer>
struct probability_steps {
    using code = typename Layer::code;
    static constexpr std::size_t width = Layer::outputs;
    static constexpr double cut_off = (width + 1) * 0x1p-15;
    const Layer* layer;

    static constexpr bool is_sound(std::size_t /*unit*/) { return true; }

    [[nodiscard]] constexpr ramp ramp_of(std::size_t /*unit*/) const {
        if constexpr (requires { layer->activation.output_shift; }) {
            const double ticks = 1U << layer->activation.output_shift;
            return {{1 / (detail::exponent_step * ticks), all_codes<code>.high},
                    all_codes<code>,
                    0.5 + (1 + cut_off / detail::exponent_step) / ticks};
        } else {
            constexpr double reciprocal = sizeof(code) == 1 ? 0x1p-9 : 0.5;
            return {{code_span<code>, all_codes<code>.low},
                    all_codes<code>,
                    0.5 + reciprocal + cut_off * code_span<code>};
        }
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval p) const {
        const auto [exact, limits, error] = ramp_of(u);
        const interval held{limits.nearest_to(exact.at(p.low)), limits.nearest_to(exact.at(p.high))};
        const auto [low, high] = integers_in(overlap(widened(held, error + 0x1p-16), limits));
        return between(low, high);
    }
};

template <class T, class Code, std::size_t Width>
struct decoding_steps {
    static constexpr std::size_t width = Width;
    const row_codings<coding<T>, Width>* codings;

    [[nodiscard]] constexpr double low(std::size_t u) const { return static_cast<double>((*codings)[u].low); }
    [[nodiscard]] constexpr double step(std::size_t u) const {
        return static_cast<double>((*codings)[u].step);
    }

    [[nodiscard]] constexpr bool is_sound(std::size_t u) const {
        return is_below(ceiling<T> / 2, low(u)) && is_below(ceiling<T> / 2 / code_span<Code>, step(u));
    }
    [[nodiscard]] constexpr ramp ramp_of(std::size_t u) const {
        const double size = absolute(low(u)) + times(absolute(step(u)), code_span<Code>);
        return {{step(u), low(u) - times(step(u), lowest_code<Code>)},
                anything,
                sum_error<T>(1, size) + own_slack(size)};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval codes) const {
        const auto [first, last] = integers_in(codes);
        return between(static_cast<double>((*codings)[u].decode(static_cast<Code>(first))),
                       static_cast<double>((*codings)[u].decode(static_cast<Code>(last))));
    }
};

} // namespace foregone::proving
