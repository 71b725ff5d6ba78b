#pragma once

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// z = n·γ + β, where n = (x − mean) / √(variance + ε) over the channels of each position.
template <std::floating_point T, class Shape, real Epsilon, activation Activation>
struct layer_norm_layer {
    using self = layer_norm_layer;
    using scalar = T;
    using activation = Activation;
    using input_shape = Shape;
    using output_shape = Shape;
    template <class Other>
    using with_activation = layer_norm_layer<T, Shape, Epsilon, Other>;

    static constexpr char name[] = "layer_norm";
    static constexpr double settings[] = {static_cast<double>(static_cast<float>(Epsilon.value))};
    static constexpr T epsilon = static_cast<T>(Epsilon.value);
    static constexpr bool positionwise = true;
    static constexpr std::size_t inputs = Shape::size, outputs = Shape::size, channels = Shape::channels;
    static constexpr std::size_t multiply_accumulates = 3 * outputs;

    /// γ, then β.
    matrix<T, 2, channels> parameters{};

    constexpr layer_norm_layer() {
        for (T& gain : parameters.rows[0]) gain = 1;
    }

    constexpr void initialise(random_source& /*random*/) { *this = {}; }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, outputs);
    }

    constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) const {
        for (std::size_t u = first; u < last;) {
            const std::size_t start = u - u % channels;
            const normaliser normalised{x.cells + start};
            for (; u < last && u < start + channels; ++u)
                z.cells[u] = FOREGONE_UNFLUSHED(
                    FOREGONE_UNFUSED(normalised(u - start) * weight(0, u - start)) + bias(u - start));
        }
    }

    constexpr void add_gradient(const auto& x, const auto& dz, matrix<T, 2, channels>& gradient,
                                std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t start = 0; start < inputs; start += channels) {
                const normaliser normalised{x[r].cells + start};
                for (std::size_t c = 0; c < channels; ++c) {
                    const T slope = dz[r].cells[start + c];
                    FOREGONE_UNFLUSHED(gradient.rows[0].cells[c] += FOREGONE_UNFUSED(slope * normalised(c)));
                    FOREGONE_UNFLUSHED(gradient.rows[1].cells[c] += slope);
                }
            }
    }

    /// With g = γ·∂z, ∂x = (g − mean(g) − n·mean(g·n)) / √(variance + ε).
    constexpr void backward(const auto& x, const auto& dz, auto& dx, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t start = 0; start < inputs; start += channels) {
                const normaliser n{x[r].cells + start};
                const auto g = [&](std::size_t c) {
                    return FOREGONE_UNFUSED(weight(0, c) * dz[r].cells[start + c]);
                };
                const T shift = mean_of(g);
                const T stretch = mean_of([&](std::size_t c) { return FOREGONE_UNFUSED(g(c) * n(c)); });
                for (std::size_t c = 0; c < channels; ++c)
                    dx[r].cells[start + c] =
                        FOREGONE_UNFUSED((g(c) - shift - FOREGONE_UNFUSED(n(c) * stretch)) * n.scale);
            }
    }

    using form = forms::normalisation;
    static constexpr std::size_t terms = 1, filters = channels;
    static constexpr std::size_t source(std::size_t output, std::size_t /*term*/) { return output; }
    [[nodiscard]] constexpr T weight(std::size_t /*term*/, std::size_t c) const {
        return parameters.rows[0].cells[c];
    }
    [[nodiscard]] constexpr T bias(std::size_t c) const { return parameters.rows[1].cells[c]; }

    friend constexpr bool operator==(const layer_norm_layer&, const layer_norm_layer&) = default;

private:
    static constexpr T mean_of(const auto& value) {
        T sum = 0;
        for (std::size_t c = 0; c < channels; ++c) FOREGONE_UNFLUSHED(sum += value(c));
        return FOREGONE_UNFUSED(sum / channels);
    }

    /// The n of one position's channels.
    struct normaliser {
        const T* x;
        T mean = mean_of([this](std::size_t c) { return x[c]; });
        T scale = 1 / math::sqrt(epsilon + mean_of([this](std::size_t c) {
                                     return FOREGONE_UNFUSED((x[c] - mean) * (x[c] - mean));
                                 }));

        constexpr T operator()(std::size_t c) const { return FOREGONE_UNFUSED((x[c] - mean) * scale); }
    };
};

FOREGONE_MISTAKE(cannot_normalise, "layer_norm needs at least two channels, and an epsilon above zero");

template <real Epsilon>
struct basic_layer_norm {
    template <class Shape>
    using mistake = unless<(Shape::channels > 1 && Epsilon.value > 0), cannot_normalise<Shape>>;

    template <class T, class Shape>
    using layer = layer_norm_layer<T, Shape, Epsilon, linear>;
};

/// With PyTorch's ε. That of Keras is 0.001.
using layer_norm = basic_layer_norm<1e-5_double>;

} // namespace foregone
