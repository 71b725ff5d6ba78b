#pragma once

/// A convolution with two taps, and with one of the faults that the suite is there to find.

#include <foregone/conformance.hpp>

#include <cstddef>
#include <type_traits>

namespace faulty {

namespace fg = foregone;

enum class fault { none, gradient, backward, fuses, part, step, hidden_number, form, slight_form, unshared };

template <class T, std::size_t Inputs, fault Fault>
struct window_layer {
    using scalar = T;
    using activation = fg::linear;
    static constexpr char name[] = "window";
    static constexpr std::size_t inputs = Inputs, outputs = Inputs - 1, multiply_accumulates = 2 * outputs;

    fg::matrix<T, 1, 3> parameters{};
    T hidden = 0;

    constexpr void initialise(fg::random_source& random) {
        parameters[0] = {random.uniform(T{1}, T{2}), T{-1}, T{0}};
        hidden = Fault == fault::hidden_number ? 1 : 0;
    }

    [[nodiscard]] constexpr T sum(const auto& x, std::size_t u) const {
        const T first = FOREGONE_UNFUSED(parameters(0, 0) * x[u]) + parameters(0, 2) + hidden;
        if constexpr (Fault == fault::fuses) return first + parameters(0, 1) * x[u + 1];
        return first + FOREGONE_UNFUSED(parameters(0, 1) * x[u + 1]);
    }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) z[r][u] = sum(x[r], u);
    }

    constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) const {
        for (std::size_t u = first; u < last; ++u) z[u] = sum(x, Fault == fault::part ? u - first : u);
    }

    static constexpr void add_gradient(const auto& x, const auto& dz, auto& gradient, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) {
                for (std::size_t k = 0; k < 2; ++k)
                    gradient(0, k) += FOREGONE_UNFUSED(dz[r][u] * x[r][u + k]);
                if (Fault != fault::gradient) gradient(0, 2) += dz[r][u];
            }
    }

    constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r) {
            for (std::size_t i = 0; i < inputs; ++i) dx[r][i] = 0;
            for (std::size_t u = Fault == fault::backward ? 1 : 0; u < outputs; ++u)
                for (std::size_t k = 0; k < 2; ++k)
                    dx[r][u + k] += FOREGONE_UNFUSED(dz[r][u] * parameters(0, k));
        }
    }

    using form = fg::forms::weighted_sums;
    static constexpr std::size_t terms = 2, filters = Fault == fault::unshared ? outputs : 1;
    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return output + (Fault == fault::form ? 1 - term : term);
    }
    [[nodiscard]] constexpr T weight(std::size_t term, std::size_t /*filter*/) const {
        return parameters(0, term);
    }
    [[nodiscard]] constexpr T bias(std::size_t /*filter*/) const {
        return parameters(0, 2) + hidden + T(Fault == fault::slight_form ? 0x1p-10 : 0);
    }
};

/// Its new state is not the one that `forward` assumes.
template <class T, std::size_t Inputs>
struct remembering_layer : window_layer<T, Inputs, fault::none> {
    struct state {
        T carried = 1;
    };
    constexpr void step(state& memory, const auto& x, auto& z) const {
        for (std::size_t u = 0; u + 1 < Inputs; ++u) z[u] = this->sum(x, u) + memory.carried;
    }
};

template <fault Fault>
struct window {
    template <class T, std::size_t Inputs>
    using layer = std::conditional_t<Fault == fault::step, remembering_layer<T, Inputs>,
                                     window_layer<T, Inputs, Fault>>;
};

template <fault Fault>
using suite = fg::conformance<fg::input<16>, window<Fault>>;

} // namespace faulty
