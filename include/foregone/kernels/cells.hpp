#pragma once

/// Work on every cell of a row, of a layer's parameters, or of arrays of rows with the same shape.

#include <foregone/kernels/evaluator_folds.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::kernels {

/// Lanes fill their registers already.
template <std::size_t Count, class T>
FOREGONE_INLINE constexpr void copy(T* to, const T* from) {
    if constexpr (std::is_floating_point_v<T>)
        if (!__builtin_is_constant_evaluated()) return native::copy<Count>(to, from);
    for (std::size_t c = 0; c < Count; ++c) to[c] = from[c];
}

/// `plain::map`, on the target's registers at run time.
template <std::size_t Width, bool Brief = false>
FOREGONE_INLINE constexpr void map_cells(auto* out, const auto& function, const auto*... in) {
    if (__builtin_is_constant_evaluated())
        plain::map<Width>(out, function, in...);
    else
        native::map<Width, Brief>(out, function, in...);
}

/// cell = change(cell, others...). At run time the rows count as one long one, and `change` is given SIMD
/// registers where there are any.
template <class Row, std::size_t Rows, class... Others>
constexpr void change_cells(Row (&rows)[Rows], const auto& change, const Others&... others) {
    using T = cell_of<decltype(rows)>;
    constexpr std::size_t width = std::extent_v<decltype(Row::cells)>;
    if (__builtin_is_constant_evaluated()) {
        for (std::size_t r = 0; r < Rows; ++r)
            for (std::size_t c = 0; c < width; ++c)
                rows[r].cells[c] = change(rows[r].cells[c], others[r].cells[c]...);
    } else {
        T* const first = reinterpret_cast<T*>(&rows);
        native::map<Rows * width>(first, change, first, reinterpret_cast<const T*>(&others)...);
    }
}

/// target −= factor·source. For a small layer, the evaluator would spend more on loops and calls than on
/// this.
template <class Row, std::size_t Rows, class T>
constexpr void subtract_scaled(Row (&target)[Rows], T factor, const Row (&source)[Rows]) {
    constexpr std::size_t width = std::extent_v<decltype(Row::cells)>;
    if constexpr (Rows * width <= shortest_loop)
        if (__builtin_is_constant_evaluated())
            return tile_folds<Rows, width>::subtract_scaled(target, factor, source);
    change_cells(
        target, [factor](auto cell, auto other) { return cell - FOREGONE_UNFUSED(other * factor); }, source);
}

} // namespace foregone::kernels
