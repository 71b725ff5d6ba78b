#pragma once

/// The sums of an int8 layer, as the relaxation of each form reads them. The bias comes later, with the
/// multiplier.

#include <foregone/prove/relax/clamped_sums.hpp>
#include <foregone/prove/relax/normalisation.hpp>
#include <foregone/prove/relax/product.hpp>
#include <foregone/prove/relax/terms.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/quantize/int8/terms.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

template <class Layer, class Arithmetic>
struct sums_of<quantized_layer<Layer, Arithmetic>> {
    using layout = Layer;
    using scalar = std::int32_t;
    static constexpr std::size_t terms = Arithmetic::terms, filters = Arithmetic::filters;

    static constexpr double weight(const Arithmetic& layer, std::size_t term, std::size_t filter) {
        return layer.weight(term, filter);
    }
    static constexpr double bias(const Arithmetic& /*layer*/, std::size_t /*filter*/) { return 0; }
    static constexpr double pad(const auto& layer, std::size_t channel) {
        return layer.weights.pad_codes[channel];
    }
};

template <class Layer, class Arithmetic>
struct factors_of<quantized_layer<Layer, Arithmetic>> {
    using scalar = std::int32_t;

    static constexpr product_term term(const Arithmetic& layer, std::size_t u) {
        const auto& zeros = layer.weights.zero_codes[u % Layer::filters];
        return {{Arithmetic::source(u, 0), Arithmetic::source(u, 1)},
                static_cast<double>(layer.weight(0, u % Layer::filters)),
                {static_cast<double>(zeros[0]), static_cast<double>(zeros[1])}};
    }
};

/// The limits count parts of a code.
template <class Layer, class Arithmetic>
struct clamps_of<quantized_layer<Layer, Arithmetic>> {
    using scalar = std::int32_t;
    static constexpr double one = clamped_weights<Layer>::one;
    static constexpr interval widest{-Arithmetic::reach / one, Arithmetic::reach / one};

    static constexpr clamped_term term(const Arithmetic& layer, std::size_t k, std::size_t filter) {
        const auto& limits = layer.weights.limits[filter];
        return {one * layer.weight(k, filter), {limits[2 * k] / one, limits[2 * k + 1] / one}};
    }
};

/// The code divides by r = N·`one`/s, rounded up to a whole number. That is at least `one` unless all codes
/// are equal, and then n is exactly 0.
template <class Layer, class Arithmetic>
struct normaliser_of<quantized_layer<Layer, Arithmetic>> {
    using scalar = std::int32_t;
    static constexpr double one = normalised_weights<Layer>::one, count = Layer::filters;
    static constexpr interval limits{-Arithmetic::reach / one, Arithmetic::reach / one};

    /// An ε of 0 counts as 1, which moves r no more than rounding up does. One that could overflow is
    /// infinite.
    static constexpr double epsilon(const Arithmetic& layer) {
        if (layer.weights.epsilon >> 61 != 0) return infinity;
        return static_cast<double>(larger<std::uint64_t>(layer.weights.epsilon, 1)) /
               (one * one * count * count);
    }
    static constexpr double gain(const Arithmetic& layer, std::size_t c) { return one * layer.weight(0, c); }
    static constexpr double shift(const Arithmetic& /*layer*/, std::size_t /*c*/) { return 0; }

    /// r is off by at most 1, the reciprocal by 1 in its last place, and n by half of its own.
    static constexpr double error(double n, double /*size*/, double s) {
        constexpr double last_places = (0.5 + count * code_span<std::int8_t> * 0x1p-30) / one;
        return times(n, smaller<double>(1, s / count) / (one - 1)) + last_places;
    }
};

} // namespace foregone::proving
