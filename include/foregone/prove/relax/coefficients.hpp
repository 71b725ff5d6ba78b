#pragma once

/// The coefficients that a linear bound gives to one row of values. Only those from `first` up to `last` are
/// stored and read; the others are zero.

#include <cstddef>

namespace foregone::proving {

template <std::size_t Width>
struct dense_coefficients {
    template <std::size_t Other>
    using resized = dense_coefficients<Other>;
    static constexpr bool is_sparse = false;
    static constexpr std::size_t first = 0, last = Width;

    double cells[Width];

    constexpr void set_zero() {
        for (double& each : cells) each = 0;
    }
    constexpr void add(std::size_t index, double amount) { cells[index] += amount; }
};

/// The bound of one unit starts as one of these. Through convolutions and pooling it then spans only that
/// unit's receptive field, however long the rows are.
template <std::size_t Width>
struct sparse_coefficients {
    template <std::size_t Other>
    using resized = sparse_coefficients<Other>;
    static constexpr bool is_sparse = true;

    std::size_t first, last;
    double cells[Width];

    constexpr void set_zero() { first = last = 0; }
    constexpr void add(std::size_t index, double amount) {
        if (first == last) first = last = index;
        while (index < first) cells[--first] = 0;
        while (index >= last) cells[last++] = 0;
        cells[index] += amount;
    }
};

/// One coefficient that is only read.
struct lone_coefficient {
    static constexpr bool is_sparse = true;

    std::size_t first, last;
    struct {
        double value;
        constexpr double operator[](std::size_t /*index*/) const { return value; }
    } cells;

    constexpr lone_coefficient(std::size_t index, double value)
        : first(index), last(index + 1), cells{value} {}
};

} // namespace foregone::proving
