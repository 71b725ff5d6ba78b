#pragma once

/// The kernels of plain.hpp for `float` inference on a scalar floating-point unit.

#include <foregone/kernels/fpu_product.hpp>
#include <foregone/kernels/fpu_registers.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/partial_sums.hpp>
#include <foregone/kernels/plain.hpp>
#include <foregone/kernels/unflushed.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

#ifdef FOREGONE_HAS_FPU

namespace foregone::kernels::fpu {

using plain::add_weight_gradient;
using plain::input_gradient;
using plain::lanes_for;
using plain::lanes_to_rows;
using plain::rows_to_lanes;

/// Whether rows of `T` go through banks of registers, which takes more code.
template <class T>
inline constexpr bool in_banks = std::is_same_v<T, float> && !for_size;

template <std::size_t Inputs, std::size_t Units>
[[gnu::always_inline]] inline void affine(const auto& x, const auto& weights, auto& z, std::size_t rows) {
    using T = cell_of<decltype(z)>;
    const auto* const all = reinterpret_cast<const T*>(&weights[0]);
    if constexpr (in_banks<T> && uses_partial_sums<Inputs, Units>)
        for (std::size_t r = 0; r < rows; ++r) z[r].cells[0] = single_unit<Inputs>(x[r].cells, all);
    else if constexpr (std::is_same_v<T, float> && !uses_partial_sums<Inputs, Units>)
        for (std::size_t r = 0; r < rows; ++r)
            multiply_row<Inputs, Units, Units>(x[r].cells, all, all + Inputs * Units, z[r].cells);
    else
        plain::affine<Inputs, Units>(x, weights, z, rows);
}

template <std::size_t Inputs, std::size_t Columns, std::size_t Units, class T>
[[gnu::always_inline]] inline void add_row_product(const T* x, const T* weights, T* z) {
    if constexpr (in_banks<T>)
        multiply_row<Inputs, Columns, Units>(x, weights, z, z);
    else
        plain::add_row_product<Inputs, Columns, Units>(x, weights, z);
}

/// The next cells of a row, in one bank.
template <std::size_t Bank, std::size_t Count>
struct loaded {
    banks<Count> cells;

    [[gnu::always_inline]] explicit loaded(const float*& from) { load<Bank, Count>(from, cells); }
};

template <std::size_t Count, std::size_t C = 0>
[[gnu::always_inline]] inline void apply(float* out, const auto& function, const auto*... in) {
    out[C] = FOREGONE_UNFLUSHED(function(in[C]...));
    if constexpr (C + 1 < Count) apply<Count, C + 1>(out, function, in...);
}

/// Each input goes through a bank of its own.
template <std::size_t Width, std::size_t... Bank>
[[gnu::always_inline]] inline void map_banks(float* out, const auto& function,
                                             std::index_sequence<Bank...> each, const auto*... in) {
    constexpr std::size_t count = Width < bank_size ? Width : bank_size;
    for (std::size_t turn = 0; turn < Width / count; ++turn) {
        banks<count> results{};
        apply<count>(results, function, loaded<Bank, count>{in}.cells...);
        store<0, count>(out, results);
    }
    if constexpr (Width % count > 0) map_banks<Width % count>(out, function, each, in...);
}

/// Unrolled, a brief function finds the sums of a one-block layer still in their registers.
template <std::size_t Width, bool Brief = false, class T>
FOREGONE_INLINE inline void map(T* out, const auto& function, const auto*... in) {
    if constexpr (Brief && Width <= block_units && !for_size) {
#pragma GCC unroll 16
        for (std::size_t c = 0; c < Width; ++c)
            out[c] = FOREGONE_UNFLUSHED(function(FOREGONE_UNFLUSHED(in[c])...));
    } else if constexpr (Brief && in_banks<T> && (std::is_same_v<decltype(in), const float*> && ...)) {
        map_banks<Width>(out, function, std::make_index_sequence<sizeof...(in)>{}, in...);
    } else if constexpr (!for_size) {
#pragma GCC unroll 4
        for (std::size_t c = 0; c < Width; ++c)
            out[c] = FOREGONE_UNFLUSHED(function(FOREGONE_UNFLUSHED(in[c])...));
    } else {
        plain::map<Width>(out, function, in...);
    }
}

template <std::size_t Width, class T>
FOREGONE_INLINE inline void copy(T* to, const T* from) {
    if constexpr (in_banks<T>)
        map_banks<Width>(
            to, [](float cell) __attribute__((always_inline)) { return cell; }, std::index_sequence<0>{},
            from);
    else
        plain::copy<Width>(to, from);
}

template <std::size_t Count, std::size_t... Bank>
[[gnu::always_inline]] inline void fold_into(float* results, const auto& function,
                                             std::index_sequence<Bank...> each, const auto*... in) {
    constexpr std::size_t now = Count < bank_size ? Count : bank_size;
    apply<now>(results, function, results, loaded<Bank, now>{in}.cells...);
    if constexpr (now < Count) fold_into<Count - now>(results + now, function, each, in...);
}

/// The upper two banks hold a part of `out`, while the rows go by in the lower two.
template <std::size_t Width, class T>
FOREGONE_INLINE inline void fold_rows(T* out, const T* start, const auto& function, plain::grid_size size,
                                      auto... rows) {
    if constexpr (in_banks<T>) {
        constexpr std::size_t count = Width < block_units ? Width : block_units;
        for (std::size_t turn = 0; turn < Width / count; ++turn, ((rows.first += count), ...)) {
            banks<count> results;
            load<2, count>(start, results);
            for (std::size_t j = 0; j != size.down; ++j)
                for (std::size_t k = 0; k != size.across; ++k)
                    fold_into<count>(results, function, std::make_index_sequence<sizeof...(rows)>{},
                                     rows.at(j, k)...);
            store<2, count>(out, results);
        }
        if constexpr (Width % count > 0) fpu::fold_rows<Width % count>(out, start, function, size, rows...);
    } else {
        plain::fold_rows<Width>(out, start, function, size, rows...);
    }
}

} // namespace foregone::kernels::fpu

#endif
