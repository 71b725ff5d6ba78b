#pragma once

#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// z = x above zero, and slope·x below, with a slope for each channel that training learns.
template <std::floating_point T, class Shape>
struct prelu_layer {
    using self = prelu_layer;
    using scalar = T;
    using activation = linear;
    using input_shape = Shape;
    using output_shape = Shape;

    static constexpr char name[] = "prelu";
    static constexpr bool positionwise = true;
    static constexpr std::size_t inputs = Shape::size, outputs = Shape::size, channels = Shape::channels;
    static constexpr std::size_t multiply_accumulates = outputs;

    /// The slopes.
    matrix<T, 1, channels> parameters{};

    /// A quarter, as in the paper of He and others, and in PyTorch.
    constexpr void initialise(random_source& /*random*/) {
        for (T& slope : parameters.rows[0]) slope = T(0.25);
    }

    constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) const {
        for (std::size_t u = first; u < last; ++u)
            z.cells[u] = times_slope(x.cells[u], x.cells[u], weight(0, u % channels));
    }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        const auto each = [](auto cell, auto slope) { return times_slope(cell, cell, slope); };
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; u += channels)
                kernels::map_cells<channels, true>(z[r].cells + u, each, x[r].cells + u,
                                                   +parameters.rows[0].cells);
    }

    constexpr void add_gradient(const auto& x, const auto& dz, matrix<T, 1, channels>& gradient,
                                std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u)
                if (x[r].cells[u] < 0)
                    FOREGONE_UNFLUSHED(gradient.rows[0].cells[u % channels] +=
                                       FOREGONE_UNFUSED(x[r].cells[u] * dz[r].cells[u]));
    }

    constexpr void backward(const auto& x, const auto& dz, auto& dx, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u)
                dx[r].cells[u] = times_slope(dz[r].cells[u], x[r].cells[u], weight(0, u % channels));
    }

    /// Term 0 is the part of x below zero, and term 1 the part above.
    using form = forms::clamped_sums;
    static constexpr std::size_t terms = 2, filters = channels;
    static constexpr std::size_t source(std::size_t output, std::size_t /*term*/) { return output; }
    [[nodiscard]] constexpr T weight(std::size_t term, std::size_t channel) const {
        return term == 0 ? parameters.rows[0].cells[channel] : 1;
    }
    static constexpr T bias(std::size_t /*channel*/) { return 0; }
    static constexpr T low(std::size_t term, std::size_t /*channel*/) {
        return term == 0 ? -math::largest<T> : 0;
    }
    static constexpr T high(std::size_t term, std::size_t /*channel*/) {
        return term == 0 ? 0 : math::largest<T>;
    }

    friend constexpr bool operator==(const prelu_layer&, const prelu_layer&) = default;

private:
    template <kernels::lanewise V>
    FOREGONE_INLINE static constexpr V times_slope(V value, V x, V slope) {
        return FOREGONE_UNFLUSHED(x) < 0 ? FOREGONE_UNFUSED(value * slope) : value;
    }
};

/// It has parameters, so it is listed as a layer: `conv2d<8, 3>, prelu`.
struct prelu {
    template <class T, class Shape>
    using layer = prelu_layer<T, Shape>;
};

} // namespace foregone
