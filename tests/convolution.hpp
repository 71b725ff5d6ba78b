#pragma once

/// A user's layer with shared weights, known to int8 and to the prover only by its form.

#include <foregone/model.hpp>

#include <cstddef>
#include <type_traits>

/// Each of `Filters` filters slides along `Taps` positions of all channels. A flat row is one channel.
template <class T, class Shape, std::size_t Taps, std::size_t Filters, class Activation>
struct convolution_layer {
    using scalar = T;
    using activation = Activation;
    using input_shape = std::conditional_t<Shape::rank == 1, foregone::shape<Shape::size, 1>, Shape>;
    using output_shape = foregone::shape<input_shape::positions - Taps + 1, Filters>;
    using form = foregone::forms::weighted_sums;

    static constexpr char name[] = "convolution";
    static constexpr std::size_t inputs = Shape::size, outputs = output_shape::size;
    static constexpr std::size_t terms = Taps * input_shape::channels, filters = Filters;
    static constexpr std::size_t multiply_accumulates = terms * outputs;

    foregone::matrix<T, terms + 1, Filters> parameters{};

    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return output / Filters * input_shape::channels + term;
    }
    [[nodiscard]] constexpr T weight(std::size_t term, std::size_t filter) const {
        return parameters.rows[term].cells[filter];
    }
    [[nodiscard]] constexpr T bias(std::size_t filter) const { return weight(terms, filter); }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) {
                T sum = bias(u % Filters);
                for (std::size_t k = 0; k < terms; ++k)
                    sum += FOREGONE_UNFUSED(weight(k, u % Filters) * x[r].cells[source(u, k)]);
                z[r].cells[u] = sum;
            }
    }

    constexpr void initialise(foregone::random_source& random) {
        for (auto& row : parameters.rows)
            for (T& cell : row) cell = random.uniform(T(-0.5), T(0.5));
    }

    constexpr void add_gradient(const auto& x, const auto& dz, auto& gradient, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u)
                for (std::size_t k = 0; k <= terms; ++k)
                    gradient(k, u % Filters) +=
                        FOREGONE_UNFUSED(dz[r][u] * (k < terms ? x[r][source(u, k)] : 1));
    }
};

template <std::size_t Taps, class Activation = foregone::linear, std::size_t Filters = 1>
struct convolution {
    template <class T, class Shape>
    using layer = convolution_layer<T, Shape, Taps, Filters, Activation>;
};
