#pragma once

#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>

#include <cstddef>

namespace foregone {

/// z = x. It carries an activation that stands on its own, where no layer before it can.
template <class T, class Shape, activation Activation>
struct identity_layer {
    using scalar = T;
    using activation = Activation;
    using input_shape = Shape;
    using output_shape = Shape;

    static constexpr char name[] = "identity";
    static constexpr bool numbered = false;
    static constexpr bool takes_lanes = true;
    static constexpr bool positionwise = true;
    static constexpr std::size_t inputs = Shape::size;
    static constexpr std::size_t outputs = Shape::size;
    static constexpr std::size_t multiply_accumulates = 0;

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t u = first; u < last; ++u) z.cells[u] = x.cells[u];
    }

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, outputs);
    }

    static constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) {
        forward(dz, dx, rows);
    }

    using form = forms::identity;
    static constexpr std::size_t terms = 1, filters = Shape::channels;
    static constexpr std::size_t source(std::size_t output, std::size_t /*term*/) { return output; }
    static constexpr T weight(std::size_t /*term*/, std::size_t /*filter*/) { return 1; }
    static constexpr T bias(std::size_t /*filter*/) { return 0; }
};

} // namespace foregone
