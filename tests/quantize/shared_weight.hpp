#pragma once

#include <foregone/prove.hpp>
#include <foregone/quantize.hpp>

#include <cstddef>

/// A layer of one weight, which the prover and an int8 model store as a whole matrix.
template <class T, std::size_t Width>
struct shared_weight_layer {
    using scalar = T;
    using activation = foregone::linear;
    static constexpr std::size_t inputs = Width, outputs = Width, multiply_accumulates = Width;

    foregone::matrix<T, 1, 1> parameters{};

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < Width; ++u) z[r][u] = parameters(0, 0) * x[r][u];
    }
    constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) const {
        forward(dz, dx, rows);
    }
};

struct shared_weight {
    template <class T, std::size_t Width>
    using layer = shared_weight_layer<T, Width>;
};

template <class T, std::size_t Width>
struct foregone::affine_form<shared_weight_layer<T, Width>> {
    static constexpr vector<double, Width + 1> unit(const auto& layer, std::size_t u) {
        vector<double, Width + 1> terms{};
        terms[u] = static_cast<double>(layer.parameters(0, 0));
        return terms;
    }
};

template <class T, std::size_t Width>
struct foregone::layer_rule<shared_weight_layer<T, Width>> {
    static constexpr T weight(const auto& layer, std::size_t i, std::size_t u) {
        return i == u ? layer.parameters(0, 0) : 0;
    }
    static constexpr T bias(const auto& /*layer*/, std::size_t /*unit*/) { return 0; }
};
