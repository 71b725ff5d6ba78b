#pragma once

/// One matrix product, which serves all three of a dense layer:
///
///     out(r)[c] = start(r)[c] + left(r, 0)·right(0)[c] + left(r, 1)·right(1)[c] + …
///
/// Lanes run along c, so each sum keeps the order of the plain loops. A tile of rows and columns holds its
/// sums in registers while the terms go by.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/simd_registers.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>

namespace foregone::kernels::simd {

/// The most columns of a single row that are summed at once.
template <class T>
inline constexpr std::size_t row_panel = register_count * 5 / 8 * lanes_for<T>;

/// `Padded` says that memory goes on after each row of `right`, so that whole registers can be read there.
template <class T, bool Padded, class Start, class Left, class Right, class Out>
struct product {
    Start start;
    Left left;
    Right right;
    Out out;
    std::size_t terms;

    /// At most this many registers hold sums.
    static constexpr std::size_t sums_at_once = register_count * 3 / 4;

    /// For up to `Most` rows. Several go in tall tiles, which use each loaded register of `right` for them
    /// all.
    template <std::size_t Columns, std::size_t Most>
    [[gnu::always_inline]] void run(std::size_t rows) const {
        constexpr std::size_t panel = Most > 1 ? register_count / 8 * lanes_for<T> : row_panel<T>;
        constexpr std::size_t whole = Columns / panel * panel;
        if constexpr (whole > 0)
            for (std::size_t c = 0; c < whole; c += panel) run_panel<panel, Most>(rows, c);
        if constexpr (whole < Columns) run_panel<Columns - whole, Most>(rows, whole);
    }

    template <std::size_t Columns, std::size_t Most>
    [[gnu::always_inline]] void run_panel(std::size_t rows, std::size_t column) const {
        constexpr std::size_t across = (Columns + lanes_for<T> - 1) / lanes_for<T>;
        constexpr std::size_t fitting = across * 8 <= sums_at_once ? 8 : across > 2 ? 6 : 4;
        constexpr std::size_t height = fitting < Most ? fitting : Most;
        const std::size_t whole = Most > 1 ? rows / height * height : 0;
        if constexpr (Most > 1)
            for (std::size_t r = 0; r < whole; r += height) run_tile<height, Columns>(r, column);
        for (std::size_t r = whole; r < rows; ++r)
            run_tile<1, Columns, Most == 1 && !for_size && across <= 2>(r, column);
    }

    /// A tile of one or two registers would spend as much on its loop as on its sums, unless `Unrolled`.
    template <std::size_t Rows, std::size_t Columns, bool Unrolled = false>
    [[gnu::always_inline]] void run_tile(std::size_t row, std::size_t column) const {
        using V = register_for<T, Columns>;
        constexpr std::size_t step = lane_count<V>;
        constexpr std::size_t last = (Columns - 1) / step;
        constexpr std::size_t rest = Columns - last * step;
        constexpr std::size_t readable = Padded && 2 * rest > step ? step : rest;

        V sums[Rows][last + 1];
#pragma GCC unroll 24
        for (std::size_t r = 0; r < Rows; ++r) load_row<rest>(sums[r], start(row + r) + column);
        if (Unrolled && terms <= 128) { // unrolling a longer walk hides its stride from the prefetcher
#pragma GCC unroll 16
            for (std::size_t k = 0; k < terms; ++k) add_term<readable>(sums, row, column, k);
        } else {
            for (std::size_t k = 0; k < terms; ++k) add_term<readable>(sums, row, column, k);
        }
#pragma GCC unroll 24
        for (std::size_t r = 0; r < Rows; ++r) {
            T* const to = out(row + r) + column;
#pragma GCC unroll 24
            for (std::size_t c = 0; c != last; ++c) store<step>(to + c * step, sums[r][c]);
            store<rest>(to + last * step, sums[r][last]);
        }
    }

    template <std::size_t Readable, class V, std::size_t Rows, std::size_t Count>
    [[gnu::always_inline]] void add_term(V (&sums)[Rows][Count], std::size_t row, std::size_t column,
                                         std::size_t k) const {
        V factors[Count];
        load_row<Readable>(factors, right(k) + column);
#pragma GCC unroll 24
        for (std::size_t r = 0; r < Rows; ++r) {
            const T scalar = left(row + r, k);
#pragma GCC unroll 24
            for (std::size_t c = 0; c < Count; ++c) sums[r][c] += opaque(scalar * factors[c]);
        }
    }

    /// Whole registers, and `Rest` values in the last.
    template <std::size_t Rest, class V, std::size_t Count>
    [[gnu::always_inline]] static void load_row(V (&registers)[Count], const T* from) {
#pragma GCC unroll 24
        for (std::size_t c = 0; c + 1 < Count; ++c) registers[c] = load<V>(from + c * lane_count<V>);
        registers[Count - 1] = load<V, Rest>(from + (Count - 1) * lane_count<V>);
    }
};

template <class T, std::size_t Columns, std::size_t Most, bool Padded, class... Parts>
[[gnu::always_inline]] inline void multiply(std::size_t rows, std::size_t terms, Parts... parts) {
    product<T, Padded, Parts...>{parts..., terms}.template run<Columns, Most>(rows);
}

} // namespace foregone::kernels::simd
