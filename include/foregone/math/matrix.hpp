#pragma once

#include <foregone/math/vector.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

template <std::size_t... Sizes>
struct shape;

template <class... Shapes>
struct shapes_do_not_fit {
    static_assert(never<Shapes...>, "foregone: these shapes (rows, columns) do not fit each other");
};

/// A row-major matrix: `matrix{{1.0, 2.0}, {3.0, 4.0}}`. algebra.hpp has its arithmetic.
template <class T, std::size_t Rows, std::size_t Columns>
struct matrix {
    using value_type = T;
    static constexpr std::size_t row_count = Rows;
    static constexpr std::size_t column_count = Columns;

    vector<T, Columns> rows[Rows];

    matrix() = default;

    /// Each row is taken as an array, whose length can be checked; an aggregate would pad it with zeros.
    template <std::size_t... Lengths>
        requires(sizeof...(Lengths) > 0)
    constexpr matrix(const T (&... given)[Lengths]) : rows{} {
        if constexpr (sizeof...(Lengths) != Rows || detail::any_true<(Lengths != Columns)...>) {
            refuse(error<shapes_do_not_fit<shape<Rows, Columns>, given_count<Lengths>...>>);
        } else {
            const T* const sources[] = {given...};
            for (std::size_t r = 0; r < Rows; ++r)
                for (std::size_t c = 0; c < Columns; ++c) rows[r].cells[c] = sources[r][c];
        }
    }

    [[nodiscard]] constexpr vector<T, Columns>& operator[](std::size_t row) { return rows[row]; }
    [[nodiscard]] constexpr const vector<T, Columns>& operator[](std::size_t row) const { return rows[row]; }

    [[nodiscard]] constexpr T& operator()(std::size_t row, std::size_t column) {
        return rows[row].cells[column];
    }
    [[nodiscard]] constexpr const T& operator()(std::size_t row, std::size_t column) const {
        return rows[row].cells[column];
    }

    friend constexpr bool operator==(const matrix& left, const matrix& right) {
        for (std::size_t r = 0; r < Rows; ++r)
            if (left.rows[r] != right.rows[r]) return false;
        return true;
    }
};

template <class T, std::size_t Columns, std::size_t... Others>
matrix(const T (&)[Columns], const T (&... others)[Others]) -> matrix<T, 1 + sizeof...(Others), Columns>;

template <class T, std::size_t Rows, std::size_t Columns>
[[nodiscard]] constexpr matrix<T, Columns, Rows> transpose(const matrix<T, Rows, Columns>& source) {
    matrix<T, Columns, Rows> result;
    for (std::size_t c = 0; c < Columns; ++c)
        for (std::size_t r = 0; r < Rows; ++r) result.rows[c].cells[r] = source.rows[r].cells[c];
    return result;
}

} // namespace foregone
