#pragma once

/// Layers that move and stretch each channel on its own; in a flat row, that is each column. Training leaves
/// them as they are.
///
/// They could be folded into a neighbouring dense layer, but a column like 10,000,000 ± 50 would then lose
/// its information to cancellation. Subtracting the offset first is exact there.

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/scaling.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

enum class scaling_order {
    offset_first, ///< z = (x − offset)·scale
    scale_first,  ///< z = x·scale + offset
};

template <std::floating_point T, std::size_t Width, scaling_order Order, activation Activation,
          std::size_t Positions = 1>
struct scaling_layer {
    using self = scaling_layer;
    using scalar = T;
    using activation = Activation;
    using input_shape = shape<Positions, Width>;
    static constexpr scaling_order order = Order;
    static constexpr bool offset_first = Order == scaling_order::offset_first;
    static constexpr const char* name = offset_first ? "standardise" : "rescale";
    static constexpr bool numbered = false;
    static constexpr bool keeps_shape = true;
    static constexpr bool takes_lanes = true;
    static constexpr bool positionwise = true;
    static constexpr std::size_t inputs = Positions * Width, outputs = inputs;
    static constexpr std::size_t multiply_accumulates = inputs;

    /// The offsets, then the scales.
    matrix<T, 2, Width> parameters{};

    /// Changes nothing, until its parameters are set.
    constexpr scaling_layer() {
        for (T& factor : scale()) factor = 1;
    }

    [[nodiscard]] constexpr vector<T, Width>& offset() { return parameters.rows[0]; }
    [[nodiscard]] constexpr const vector<T, Width>& offset() const { return parameters.rows[0]; }
    [[nodiscard]] constexpr vector<T, Width>& scale() { return parameters.rows[1]; }
    [[nodiscard]] constexpr const vector<T, Width>& scale() const { return parameters.rows[1]; }

    /// Those of the channel that an input is in.
    [[nodiscard]] constexpr T offset(std::size_t input) const {
        return parameters.rows[0].cells[input % Width];
    }
    [[nodiscard]] constexpr T scale(std::size_t input) const {
        return parameters.rows[1].cells[input % Width];
    }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        kernels::scale_columns<Width, Positions, offset_first>(x, parameters.rows[0].cells,
                                                               parameters.rows[1].cells, z, rows);
    }

    constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) const
        requires(Positions > 1)
    {
        for (std::size_t u = first; u < last; ++u)
            z.cells[u] = kernels::scaled<offset_first>(x.cells[u], offset(u), scale(u));
    }

    constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t c = 0; c < inputs; ++c)
                dx[r].cells[c] = FOREGONE_UNFUSED(dz[r].cells[c] * parameters.rows[1].cells[c % Width]);
    }

    using form = forms::scaling;
    static constexpr std::size_t terms = 1, filters = Width;
    static constexpr std::size_t source(std::size_t output, std::size_t /*term*/) { return output; }
    [[nodiscard]] constexpr T weight(std::size_t /*term*/, std::size_t column) const {
        return scale()[column];
    }
    [[nodiscard]] constexpr double bias(std::size_t column) const {
        const auto shift = static_cast<double>(offset()[column]);
        return offset_first ? FOREGONE_UNFUSED(-shift * static_cast<double>(scale()[column])) : shift;
    }

    friend constexpr bool operator==(const scaling_layer&, const scaling_layer&) = default;
};

/// (x − offset)·scale: brings raw inputs to the scale that the weights expect.
struct standardise {
    template <class T, class Shape>
    using layer = scaling_layer<T, Shape::channels, scaling_order::offset_first, linear, Shape::positions>;
};

/// f(x·scale + offset): brings outputs back to their raw units.
template <activation Activation = linear>
struct rescale {
    template <class T, class Shape>
    using layer = scaling_layer<T, Shape::channels, scaling_order::scale_first, Activation, Shape::positions>;
};

} // namespace foregone
