#pragma once

/// Adding two signals, which is what a skip connection ends in.

#include <foregone/kernels/unflushed.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/stack.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// z = a + b
template <class T, class Shape, activation Activation = linear>
struct add_layer {
    using self = add_layer;
    using scalar = T;
    using activation = Activation;
    using input_shape = Shape;
    using second_shape = Shape;
    using output_shape = Shape;
    template <class Other>
    using with_activation = add_layer<T, Shape, Other>;

    static constexpr char name[] = "add";
    static constexpr bool numbered = false;
    static constexpr bool takes_lanes = true;
    static constexpr std::size_t inputs = Shape::size, second_inputs = Shape::size;
    static constexpr std::size_t outputs = Shape::size;
    static constexpr std::size_t multiply_accumulates = 0;

    static constexpr void forward(const auto& a, const auto& b, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u)
                z[r].cells[u] = FOREGONE_UNFLUSHED(a[r].cells[u] + b[r].cells[u]);
    }

    static constexpr void backward(const auto& /*a*/, const auto& /*b*/, const auto& dz, auto& da, auto& db,
                                   std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) da[r].cells[u] = db[r].cells[u] = dz[r].cells[u];
    }

    using form = forms::weighted_sums;
    static constexpr std::size_t terms = 2, filters = Shape::channels;
    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return term * inputs + output;
    }
    static constexpr T weight(std::size_t /*term*/, std::size_t /*filter*/) { return 1; }
    static constexpr T bias(std::size_t /*filter*/) { return 0; }
};

FOREGONE_MISTAKE(cannot_add,
                 "branches that are added must have one shape, so a residual block must end in the "
                 "shape that it began with");

struct addition {
    template <class A, class B>
    using mistake = unless<std::is_same_v<A, B>, cannot_add<A, B>>;

    template <class T, class A, class B>
    using layer = add_layer<T, A>;
};

/// The sum of several branches. Each is a layer or a `sequence`, and reads the same signal.
template <class First, class Second, class... Others>
using add = branches<addition, First, Second, Others...>;

/// f(x) + x, where f is the `Entries` one after another.
template <class... Entries>
using residual = add<sequence<Entries...>, sequence<>>;

} // namespace foregone
