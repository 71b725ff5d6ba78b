#pragma once

/// Multiplying two signals, which is how one gates the other.

#include <foregone/kernels/unfused.hpp>
#include <foregone/layers/broadcast.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/stack.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

/// z = a·b
template <class T, class A, class B, activation Activation = linear>
struct multiply_layer : detail::broadcasting<T, A, B> {
    using self = multiply_layer;
    using activation = Activation;
    template <class Other>
    using with_activation = multiply_layer<T, A, B, Other>;

    static constexpr char name[] = "multiply";
    static constexpr std::size_t multiply_accumulates = self::outputs;

    static constexpr void forward_part(const auto& a, const auto& b, auto& z, std::size_t first,
                                       std::size_t last) {
        for (std::size_t u = first; u < last; ++u)
            z.cells[u] = FOREGONE_UNFUSED(a.cells[self::template cell_of<A>(u)] *
                                          b.cells[self::template cell_of<B>(u)]);
    }

    static constexpr void forward(const auto& a, const auto& b, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            if (__builtin_is_constant_evaluated())
                forward_part(a[r], b[r], z[r], 0, self::outputs);
            else
                self::combine(a[r], b[r], z[r],
                              [](auto left, auto right) { return kernels::opaque(left * right); });
    }

    static constexpr void backward(const auto& a, const auto& b, const auto& dz, auto& da, auto& db,
                                   std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) {
            self::template gather<A>(da[r], [&](std::size_t u) {
                return FOREGONE_UNFUSED(dz[r].cells[u] * b[r].cells[self::template cell_of<B>(u)]);
            });
            self::template gather<B>(db[r], [&](std::size_t u) {
                return FOREGONE_UNFUSED(dz[r].cells[u] * a[r].cells[self::template cell_of<A>(u)]);
            });
        }
    }

    using form = forms::product;
};

FOREGONE_MISTAKE(cannot_multiply,
                 "branches that are multiplied must have one shape, unless one of them has just "
                 "a value for each channel or for each position");

struct multiplication {
    template <class A, class B>
    using mistake = unless<detail::can_broadcast<A, B>, cannot_multiply<A, B>>;

    template <class T, class A, class B>
    using layer = multiply_layer<T, A, B>;
};

/// The product of several branches. Each is a layer or a `sequence`, and reads the same signal.
template <class... Branches>
using multiply = branches<multiplication, Branches...>;

} // namespace foregone
