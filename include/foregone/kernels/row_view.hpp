#pragma once

#include <cstddef>

namespace foregone {

/// A row that lives elsewhere. Kernels and layers take it wherever they take a vector.
template <class T>
struct row_view {
    T* cells;

    [[nodiscard]] constexpr T& operator[](std::size_t i) const { return cells[i]; }
};

template <class T>
row_view(T*) -> row_view<T>;

} // namespace foregone
