#pragma once

/// Arithmetic on vectors and matrices. Shapes are types, so shapes that do not fit do not compile.

#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

/// Only declared: overload resolution finds the vector or matrix in a type that is derived from one.
template <class T, std::size_t Size>
vector<T, Size> as_table(const vector<T, Size>&);
template <class T, std::size_t Rows, std::size_t Columns>
matrix<T, Rows, Columns> as_table(const matrix<T, Rows, Columns>&);

template <class T, std::size_t Size>
shape<1, Size>* shape_in(const vector<T, Size>&);
template <class T, std::size_t Rows, std::size_t Columns>
shape<Rows, Columns>* shape_in(const matrix<T, Rows, Columns>&);

} // namespace detail

template <class Table>
using table_of = decltype(detail::as_table(std::declval<Table>()));

template <class Table>
using shape_of = std::remove_pointer_t<decltype(detail::shape_in(std::declval<Table>()))>;

/// A vector or a matrix.
template <class Table>
concept table = requires { typename table_of<Table>; };

/// `function` of the cells at each position, across one or more tables of the same shape.
template <class Function, table First, table... Others>
[[nodiscard]] constexpr table_of<First> map(Function function, const First& first, const Others&... others) {
    table_of<First> result{};
    if constexpr (!(std::is_same_v<table_of<First>, table_of<Others>> && ...))
        refuse(error<shapes_do_not_fit<shape_of<First>, shape_of<Others>...>>);
    else if constexpr (requires { first.rows; })
        for (std::size_t r = 0; r < First::row_count; ++r)
            result.rows[r] = map(function, first.rows[r], others.rows[r]...);
    else
        for (std::size_t i = 0; i < First::extent; ++i)
            result.cells[i] = FOREGONE_UNFLUSHED(function(first.cells[i], others.cells[i]...));
    return result;
}

template <table Left, table Right>
[[nodiscard]] constexpr table_of<Left> operator+(const Left& left, const Right& right) {
    return map([](auto a, auto b) { return a + b; }, left, right);
}

template <table Left, table Right>
[[nodiscard]] constexpr table_of<Left> operator-(const Left& left, const Right& right) {
    return map([](auto a, auto b) { return a - b; }, left, right);
}

namespace detail {

template <class T>
constexpr T product(T a, T b) {
    if constexpr (std::is_floating_point_v<T>)
        return FOREGONE_UNFUSED(a * b);
    else
        return a * b;
}

} // namespace detail

/// The product of the cells at each position.
template <table Left, table Right>
[[nodiscard]] constexpr table_of<Left> hadamard(const Left& left, const Right& right) {
    return map(detail::product<typename Left::value_type>, left, right);
}

template <table Table>
[[nodiscard]] constexpr table_of<Table> operator*(typename Table::value_type factor, const Table& cells) {
    return map([factor](auto cell) { return detail::product(factor, cell); }, cells);
}

template <table Table>
[[nodiscard]] constexpr table_of<Table> operator*(const Table& cells, typename Table::value_type factor) {
    return factor * cells;
}

template <class T, std::size_t Size>
[[nodiscard]] constexpr T sum(const vector<T, Size>& terms) {
    T total{};
    for (const T term : terms.cells) total += term;
    return total;
}

template <class T, std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr T dot(const vector<T, Left>& left, const vector<T, Right>& right) {
    return sum(hadamard(left, right));
}

/// A matrix times a column.
template <class T, std::size_t Rows, std::size_t Columns, std::size_t Size>
[[nodiscard]] constexpr vector<T, Rows> operator*(const matrix<T, Rows, Columns>& left,
                                                  const vector<T, Size>& column) {
    vector<T, Rows> result{};
    if constexpr (Columns != Size)
        refuse(error<shapes_do_not_fit<shape<Rows, Columns>, shape<Size, 1>>>);
    else
        for (std::size_t r = 0; r < Rows; ++r) result[r] = dot(left[r], column);
    return result;
}

template <class T, std::size_t Rows, std::size_t Inner, std::size_t RightRows, std::size_t Columns>
[[nodiscard]] constexpr matrix<T, Rows, Columns> operator*(const matrix<T, Rows, Inner>& left,
                                                           const matrix<T, RightRows, Columns>& right) {
    matrix<T, Rows, Columns> result{};
    if constexpr (Inner != RightRows) {
        refuse(error<shapes_do_not_fit<shape<Rows, Inner>, shape<RightRows, Columns>>>);
    } else {
        const auto columns = transpose(right);
        for (std::size_t r = 0; r < Rows; ++r) result[r] = columns * left[r];
    }
    return result;
}

/// A row times a matrix.
template <class T, std::size_t Size, std::size_t Rows, std::size_t Columns>
[[nodiscard]] constexpr vector<T, Columns> operator*(const vector<T, Size>& row,
                                                     const matrix<T, Rows, Columns>& right) {
    matrix<T, 1, Size> left;
    left[0] = row;
    return (left * right)[0];
}

} // namespace foregone
