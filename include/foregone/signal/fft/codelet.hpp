#pragma once

/// Runs an `fft_program`. Its operations become template arguments, and one pack expansion turns them into
/// the initialiser of an array, in which each value is made of earlier ones. An optimiser keeps that array in
/// registers, and the constant evaluator meets no statement, store or call.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/math/trigonometric.hpp>
#include <foregone/signal/arithmetic.hpp>
#include <foregone/signal/fft/program.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::detail {

template <class V, std::size_t J, std::size_t Turn>
inline constexpr V cosine_factor = as_factor<V>(math::cos_of_turn(J, Turn));

template <fft_operation::kind_type Kind, std::size_t A, std::size_t B>
struct listed_operation;

template <std::size_t Bin, std::size_t Re, std::size_t Im>
struct listed_bin;

template <std::size_t Size, class Constants, class Operations, class Bins>
struct codelet;

template <class... Parts>
struct codelet_parts;

template <std::size_t Size, std::size_t... J, fft_operation::kind_type... Kind, std::size_t... A,
          std::size_t... B, std::size_t... K, std::size_t... Re, std::size_t... Im>
struct codelet<Size, std::index_sequence<J...>, codelet_parts<listed_operation<Kind, A, B>...>,
               codelet_parts<listed_bin<K, Re, Im>...>> {
    /// Input n is `x[first + n·Stride]`. Output k goes to `put(bin + k·Step, re, im)`, or in the upper half
    /// to the mirror image of that bin.
    template <std::size_t Stride, std::size_t Step, class V>
    FOREGONE_INLINE static constexpr void run(const auto x, std::size_t first, const V* twiddles,
                                              std::size_t bin, const auto& put) {
        using op = fft_operation;
        V v[sizeof...(J) + sizeof...(Kind)] = {
            cosine_factor<V, J, 4 * (sizeof...(J) - 1)>...,
            (Kind < op::product       ? FOREGONE_UNFLUSHED(Kind == op::sum ? v[A] + v[B] : v[A] - v[B])
             : Kind == op::product    ? (std::is_floating_point_v<V> && __builtin_is_constant_evaluated()
                                             ? v[A] * v[B]
                                             : times_factor(v[A], v[B]))
             : Kind == op::load_input ? static_cast<V>(x[first + A * Stride])
                                      : twiddles[A])...};
        (put(K < Size / 2 ? bin + K * Step : (Size - K) * Step - bin, v[Re], v[Im]), ...);
    }
};

template <std::size_t Size, const auto& Program, std::size_t... N, std::size_t... K>
codelet<Size, std::make_index_sequence<Program.constants>,
        codelet_parts<listed_operation<Program.operations[N].kind, Program.operations[N].a,
                                       Program.operations[N].b>...>,
        codelet_parts<listed_bin<K, Program.real_parts[K], Program.imaginary_parts[K]>...>>
    codelet_of(std::index_sequence<N...>, std::index_sequence<K...>);

template <std::size_t Size, bool Real, const auto& Program = fft_program_for<Size, Real>>
using codelet_for = decltype(detail::codelet_of<Size, Program>(std::make_index_sequence<Program.length>{},
                                                               std::make_index_sequence<Program.bins>{}));

} // namespace foregone::detail
