#pragma once

/// Adding two signals, which is what a skip connection ends in.

#include <foregone/kernels/unflushed.hpp>
#include <foregone/layers/broadcast.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/stack.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// z = a + b, or a − b if the `Sign` is −1.
template <class T, class A, class B = A, activation Activation = linear, int Sign = 1>
struct add_layer : detail::broadcasting<T, A, B> {
    using self = add_layer;
    using activation = Activation;
    template <class Other>
    using with_activation = add_layer<T, A, B, Other, Sign>;

    static constexpr const char* name = Sign > 0 ? "add" : "subtract";
    static constexpr std::size_t multiply_accumulates = 0;

    static constexpr void forward_part(const auto& a, const auto& b, auto& z, std::size_t first,
                                       std::size_t last) {
        for (std::size_t u = first; u < last; ++u) {
            const auto &left = a.cells[self::template cell_of<A>(u)],
                       &right = b.cells[self::template cell_of<B>(u)];
            z.cells[u] = FOREGONE_UNFLUSHED(Sign > 0 ? left + right : left - right);
        }
    }

    static constexpr void forward(const auto& a, const auto& b, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            if (__builtin_is_constant_evaluated())
                forward_part(a[r], b[r], z[r], 0, self::outputs);
            else
                self::combine(a[r], b[r], z[r],
                              [](auto left, auto right) { return Sign > 0 ? left + right : left - right; });
    }

    static constexpr void backward(const auto& /*a*/, const auto& /*b*/, const auto& dz, auto& da, auto& db,
                                   std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) {
            self::template gather<A>(da[r], [&](std::size_t u) { return dz[r].cells[u]; });
            self::template gather<B>(
                db[r], [&](std::size_t u) { return Sign > 0 ? dz[r].cells[u] : -dz[r].cells[u]; });
        }
    }

    using form = forms::weighted_sums;
    static constexpr T weight(std::size_t term, std::size_t /*filter*/) { return term == 0 ? 1 : Sign; }
    static constexpr T bias(std::size_t /*filter*/) { return 0; }
};

FOREGONE_MISTAKE(cannot_add,
                 "branches that are added must have one shape, unless one of them has just a value "
                 "for each channel or for each position");
FOREGONE_MISTAKE(block_changes_shape, "a residual block must end in the shape that it began with; give its "
                                      "convolutions same_padding, or use add with a second branch");

template <int Sign>
struct signed_addition {
    template <class A, class B>
    using mistake = unless<detail::can_broadcast<A, B>, cannot_add<A, B>>;

    template <class T, class A, class B>
    using layer = add_layer<T, A, B, linear, Sign>;
};

struct addition : signed_addition<1> {};
struct subtraction : signed_addition<-1> {};

/// Without broadcasting, which would hide a block that ends in the wrong shape.
struct skip_connection : addition {
    template <class A, class B>
    using mistake = unless<std::is_same_v<A, B>, block_changes_shape<B, A>>;
};

/// The sum of several branches. Each is a layer or a `sequence`, and reads the same signal.
template <class... Branches>
using add = branches<addition, Branches...>;

/// f(x) + x, where f is the `Entries` one after another.
template <class... Entries>
using residual = branches<skip_connection, sequence<Entries...>, sequence<>>;

} // namespace foregone
