#pragma once

#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// z = x, held within limits that each channel has for itself. Training leaves them as they are.
template <std::floating_point T, class Shape>
struct clamp_layer {
    using self = clamp_layer;
    using scalar = T;
    using activation = linear;
    using input_shape = Shape;
    using output_shape = Shape;

    static constexpr char name[] = "clamp";
    static constexpr bool numbered = false;
    static constexpr bool positionwise = true;
    static constexpr std::size_t inputs = Shape::size, outputs = Shape::size, channels = Shape::channels;
    static constexpr std::size_t multiply_accumulates = 0;

    /// The lower limits, then the upper ones, which are no less.
    matrix<T, 2, channels> parameters{};

    /// Changes nothing, until its parameters are set.
    constexpr clamp_layer() {
        for (T& limit : parameters.rows[0]) limit = -math::largest<T>;
        for (T& limit : parameters.rows[1]) limit = math::largest<T>;
    }

    constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) const {
        for (std::size_t u = first; u < last; ++u) z.cells[u] = held(x.cells[u], u % channels);
    }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        const auto each = [](auto... cell_and_limits) { return detail::clamped(cell_and_limits...); };
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; u += channels)
                kernels::map_cells<channels, true>(z[r].cells + u, each, x[r].cells + u,
                                                   +parameters.rows[0].cells, +parameters.rows[1].cells);
    }

    constexpr void backward(const auto& x, const auto& dz, auto& dx, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u)
                dx[r].cells[u] = held(x[r].cells[u], u % channels) == x[r].cells[u] ? dz[r].cells[u] : 0;
    }

    using form = forms::clamped_sums;
    static constexpr std::size_t terms = 1, filters = channels;
    static constexpr std::size_t source(std::size_t output, std::size_t /*term*/) { return output; }
    static constexpr T weight(std::size_t /*term*/, std::size_t /*channel*/) { return 1; }
    static constexpr T bias(std::size_t /*channel*/) { return 0; }
    [[nodiscard]] constexpr T low(std::size_t /*term*/, std::size_t c) const {
        return parameters.rows[0].cells[c];
    }
    [[nodiscard]] constexpr T high(std::size_t /*term*/, std::size_t c) const {
        return parameters.rows[1].cells[c];
    }

    friend constexpr bool operator==(const clamp_layer&, const clamp_layer&) = default;

private:
    [[nodiscard]] constexpr T held(T x, std::size_t c) const {
        return detail::clamped(FOREGONE_UNFLUSHED(x), low(0, c), high(0, c));
    }
};

struct clamp {
    template <class T, class Shape>
    using layer = clamp_layer<T, Shape>;
};

} // namespace foregone
