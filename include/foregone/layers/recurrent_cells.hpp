#pragma once

/// The equations of a GRU and an LSTM, as PyTorch and Keras have them, with the gates in PyTorch's order.
///
/// A step starts from two dense products, a = x·Wₓ + bₓ and b = h·Wₕ + bₕ, which have `Units` cells for each
/// gate. A cell that `needs_only_sum` of the two gets that in a, from one product with one bias.
///
/// `advance` turns a into the gates, and moves the state on. It is written for any `Arithmetic`, so
/// that int8 has the same equations.
///
/// `retreat` is its derivative. From the gates, b, and the states `before` and `after`, it turns the first
/// two into ∂loss/∂a and ∂loss/∂b. `slopes` goes from ∂loss/∂after to the part of ∂loss/∂before that does not
/// pass through b.

#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/gates.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone {

struct real_gates {
    FOREGONE_INLINE static constexpr auto sigmoid(auto z) { return math::gate_sigmoid(z); }
    FOREGONE_INLINE static constexpr auto tanh(auto z) { return math::gate_tanh(z); }
    FOREGONE_INLINE static constexpr auto times(auto a, auto b) { return FOREGONE_UNFUSED(a * b); }

    template <real Limit, class T>
    FOREGONE_INLINE static constexpr T clip(T z) {
        return detail::clamped(z, static_cast<T>(-Limit.value), static_cast<T>(Limit.value));
    }

    template <std::size_t Width, bool Brief = false>
    FOREGONE_INLINE static constexpr void map(auto* out, const auto& function, const auto*... in) {
        kernels::map_cells<Width, Brief>(out, function, in...);
    }
};

///     r = σ(aᵣ + bᵣ)    z = σ(a_z + b_z)    n = tanh(aₙ + r·bₙ)    h ← n + z·(h − n)
struct gru_cell {
    static constexpr char name[] = "gru";
    static constexpr std::size_t gates = 3, states = 1;
    static constexpr bool needs_only_sum = false;
    static constexpr std::size_t keeping_gate = 1;
    static constexpr double limit = 0;

    template <std::size_t Units, class Arithmetic, class T>
    FOREGONE_INLINE static constexpr void advance(T* a, const T* b, T* h) {
        using A = Arithmetic;
        T *const r = a, *const z = a + Units, *const n = a + 2 * Units;
        A::template map<2 * Units>(a, [](auto x, auto y) { return A::sigmoid(x + y); }, a, b);
        A::template map<Units>(
            n, [](auto x, auto reset, auto y) { return A::tanh(x + A::times(reset, y)); }, n, r,
            b + 2 * Units);
        A::template map<Units, true>(
            h, [](auto next, auto keep, auto old) { return next + A::times(keep, old - next); }, n, z, h);
    }

    template <std::size_t Units, class T>
    static constexpr void retreat(T* a, T* b, const T* before, const T* /*after*/, T* slopes) {
        for (std::size_t u = 0, second = Units, third = 2 * Units; u < Units; ++u, ++second, ++third) {
            const T r = a[u], z = a[second], n = a[third], dh = slopes[u];
            const T dn = FOREGONE_UNFUSED(dh * (1 - z) * (1 - FOREGONE_UNFUSED(n * n)));
            a[u] = b[u] = FOREGONE_UNFUSED(dn * b[third] * r * (1 - r));
            a[second] = b[second] = FOREGONE_UNFUSED(dh * (before[u] - n) * z * (1 - z));
            a[third] = dn;
            b[third] = FOREGONE_UNFUSED(dn * r);
            slopes[u] = FOREGONE_UNFUSED(dh * z);
        }
    }
};

///     i, f, o = σ(a)    g = tanh(a_g)    c ← f·c + i·g    h ← o·tanh(c)
///
/// Its state is h and then c.
struct lstm_cell {
    static constexpr char name[] = "lstm";
    static constexpr std::size_t gates = 4, states = 2;
    static constexpr bool needs_only_sum = true;
    static constexpr std::size_t keeping_gate = 1;
    static constexpr double limit = 0;

    template <std::size_t Units, class Arithmetic, real Limit = 0, class T>
    FOREGONE_INLINE static constexpr void advance(T* a, const T* /*b*/, T* h) {
        using A = Arithmetic;
        T *const i = a, *const f = a + Units, *const g = a + 2 * Units, *const o = a + 3 * Units,
                 *const c = h + Units;
        const auto gate = [](auto sum) { return A::sigmoid(sum); };
        A::template map<2 * Units>(a, gate, a);
        A::template map<Units>(o, gate, o);
        A::template map<Units>(g, [](auto sum) { return A::tanh(sum); }, g);
        A::template map<Units>(
            c,
            [](auto keep, auto old, auto take, auto next) {
                return A::times(keep, old) + A::times(take, next);
            },
            f, c, i, g);
        if constexpr (Limit.value > 0)
            for (std::size_t u = 0; u < Units; ++u) c[u] = A::template clip<Limit>(c[u]);
        A::template map<Units>(h, [](auto show, auto cell) { return A::times(show, A::tanh(cell)); }, o, c);
    }

    template <std::size_t Units, real Limit = 0, class T>
    static constexpr void retreat(T* a, T* b, const T* before, const T* after, T* slopes) {
        for (std::size_t u = 0, second = Units, third = 2 * Units, fourth = 3 * Units; u < Units;
             ++u, ++second, ++third, ++fourth) {
            const T i = a[u], f = a[second], g = a[third], o = a[fourth],
                    shown = math::gate_tanh(after[second]);
            constexpr auto most = static_cast<T>(Limit.value);
            const bool clipped = most > 0 && (after[second] >= most || after[second] <= -most);
            const T dh = slopes[u],
                    dc = clipped ? 0
                                 : slopes[second] +
                                       FOREGONE_UNFUSED(dh * o * (1 - FOREGONE_UNFUSED(shown * shown)));
            a[u] = b[u] = FOREGONE_UNFUSED(dc * g * i * (1 - i));
            a[second] = b[second] = FOREGONE_UNFUSED(dc * before[second] * f * (1 - f));
            a[third] = b[third] = FOREGONE_UNFUSED(dc * i * (1 - FOREGONE_UNFUSED(g * g)));
            a[fourth] = b[fourth] = FOREGONE_UNFUSED(dh * shown * o * (1 - o));
            slopes[u] = 0;
            slopes[second] = FOREGONE_UNFUSED(dc * f);
        }
    }
};

/// An LSTM whose c stays within ±`Limit`, as TFLite's does.
template <real Limit>
struct clipped_lstm_cell : lstm_cell {
    static constexpr double limit = Limit.value, settings[] = {limit};

    template <std::size_t Units, class Arithmetic, class T>
    FOREGONE_INLINE static constexpr void advance(T* a, const T* b, T* h) {
        lstm_cell::advance<Units, Arithmetic, Limit>(a, b, h);
    }

    template <std::size_t Units, class T>
    static constexpr void retreat(T* a, T* b, const T* before, const T* after, T* slopes) {
        lstm_cell::retreat<Units, Limit>(a, b, before, after, slopes);
    }
};

} // namespace foregone
