#pragma once

#include <cstdint>

namespace foregone::importer {

inline constexpr int rank_limit = 8;

/// A few integers: the dimensions of a tensor, or a list of axes.
struct integers {
    int count;
    int at[rank_limit];

    [[nodiscard]] constexpr int last() const { return count > 0 ? at[count - 1] : 1; }

    constexpr bool operator==(const integers& other) const {
        for (int i = 0; i < count; ++i)
            if (at[i] != other.at[i]) return false;
        return count == other.count;
    }
};

/// The product of dimensions `first` to `last`, exclusive. It stops growing where no file could hold it.
constexpr int volume(const integers& shape, int first = 0, int last = rank_limit) {
    std::int64_t product = 1;
    for (int d = first; d < last && d < shape.count; ++d) {
        product *= shape.at[d];
        if (product > INT32_MAX || product < 0) product = INT32_MAX;
    }
    return static_cast<int>(product);
}

/// With dimensions of size 1 in front, as NumPy broadcasts.
constexpr integers with_rank(const integers& shape, int rank) {
    integers raised{};
    while (raised.count < rank - shape.count) raised.at[raised.count++] = 1;
    for (int d = 0; d < shape.count; ++d) raised.at[raised.count++] = shape.at[d];
    return raised;
}

/// Element d of the result is element `order.at[d]` of the list.
constexpr integers permuted(const integers& list, const integers& order) {
    integers moved{order.count, {}};
    for (int d = 0; d < order.count; ++d) moved.at[d] = list.at[order.at[d]];
    return moved;
}

/// The order that undoes another.
constexpr integers inverse(const integers& order) {
    integers back{order.count, {}};
    for (int d = 0; d < order.count; ++d) back.at[order.at[d]] = d;
    return back;
}

} // namespace foregone::importer
