#pragma once

/// The operations of an imported int8 model that are not linear: the softmax, and those on one code, which
/// are read as tables.

#include <foregone/prove/int8/imported.hpp>
#include <foregone/quantize/tflite/softmax.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::proving {

/// From codes to the scores of a softmax.
template <class Layer>
struct softmax_scores {
    static constexpr std::size_t width = Layer::outputs, period = 1;
    const Layer* layer;

    [[nodiscard]] constexpr bool cannot_overflow(std::size_t /*unit*/) const {
        return layer->into_q5.multiplier >= 1 << 30 && real_factor{layer->into_q5}.takes(0) &&
               Layer::channels <= tflite::widest_softmax;
    }
    [[nodiscard]] constexpr saturating_line line_of(std::size_t /*unit*/) const {
        return {{times(real_factor{layer->into_q5}.value(), 0x1p-26), 0}, anything, 0};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval codes) const {
        return line_of(u).range(codes);
    }
};

/// From the real softmax of those, or its logarithm, to codes. Each power is within 2⁻²¹ of the truth, counts
/// as zero from e^−15.5 < 2⁻²² down at the latest, and is rounded by 2⁻²⁰ for a sum of at least 1. That is
/// less than 2⁻¹⁹ for each, of which this allows twice as much, and the same again for the reciprocal or the
/// logarithm.
template <class Layer, bool Logarithm>
struct softmax_codes {
    static constexpr std::size_t width = Layer::outputs, period = 1;
    static constexpr affine_coding coding = Logarithm ? tflite::log_probability : tflite::probability;
    const Layer* layer;

    static constexpr bool cannot_overflow(std::size_t /*unit*/) { return true; }

    /// A logarithm that is cut off drops straight to the lowest code.
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        constexpr double gain = 1 / static_cast<double>(coding.scale);
        double error = 0.5 + gain * (Layer::channels + 2) * 0x1p-18;
        if (const softmax_scores<Layer> scores{layer}; Logarithm && scores.cannot_overflow(u)) {
            const double cut_off =
                times(tflite::input_radius(layer->into_q5, 5) + 1, scores.line_of(u).exact.slope);
            error += larger<double>(0, code_span<std::int8_t> - times(gain, cut_off));
        }
        return {{gain, coding.zero_point}, all_codes<std::int8_t>, error};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval p) const {
        return line_of(u).whole_range(p);
    }
};

template <class Layer, class Float>
struct imported<Layer, Float, tflite::table<Float>> {
    struct codes {
        static constexpr std::size_t width = Float::outputs, period = 1, entry_cost = 0;
        static constexpr int half = -INT8_MIN;
        const tflite::table<Float>* layer;

        [[nodiscard]] constexpr const std::int8_t* entries(std::size_t /*unit*/) const {
            return layer->codes + half;
        }
    };

    using of_form = relaxations<table_relaxation<codes>>;
    using of_activation = relaxations<>;
};

template <class Layer, class Float, class Cell>
struct imported<Layer, Float, tflite::with_constants<Float, Cell>> {
    struct codes {
        static constexpr std::size_t width = Float::outputs, period = Float::filters, entry_cost = 40;
        static constexpr int half = -INT8_MIN;
        const tflite::with_constants<Float, Cell>* layer;

        struct row {
            const Cell& rule;
            int constant;

            constexpr int operator[](int code) const { return rule(code, constant); }
        };
        [[nodiscard]] constexpr row entries(std::size_t u) const {
            return {*layer, layer->constants[u % period]};
        }
    };

    using of_form = relaxations<table_relaxation<codes>>;
    using of_activation = relaxations<>;
};

template <class Layer, class Float, bool Logarithm>
struct imported<Layer, Float, tflite::softmax<Float, Logarithm>> {
    using logarithms = across<log_softmax_relaxation<double, Layer::channels>, Float::outputs>;
    using codes = saturating_line_relaxation<softmax_codes<Layer, Logarithm>>;

    using of_form = relaxations<saturating_line_relaxation<softmax_scores<Layer>>>;
    using of_activation =
        std::conditional_t<Logarithm, relaxations<logarithms, codes>,
                           relaxations<logarithms, exponential_relaxation<double, Float::outputs>, codes>>;
};

} // namespace foregone::proving
