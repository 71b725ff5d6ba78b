#pragma once

/// Where a constant's numbers lie in a file. With a stride for each axis, one description covers every
/// layout: a transposed matrix swaps two strides, and an axis that is broadcast has the stride 0.

#include <foregone/support/bytes.hpp>

#include <cstdint>

namespace foregone::importer {

/// A model's file, and a side file that may hold its larger tensors.
template <class Byte>
using file_pair = byte_view<Byte>[2];

enum class encoding : unsigned char {
    immediate, ///< In no file: each element's position is its value.
    float32,
    float64,
};

template <class Byte>
constexpr double number_at(const Byte* bytes, encoding type, int position) {
    return type == encoding::float32   ? static_cast<double>(little_endian<float>(bytes, position))
           : type == encoding::float64 ? little_endian<double>(bytes, position)
                                       : position;
}

struct tensor {
    static constexpr int most_axes = 4;

    encoding type;
    unsigned char file; ///< Which of the `file_pair`.
    int offset;         ///< In bytes, like the strides.
    int rank;
    struct axis {
        int size, stride;
    } axes[most_axes];

    [[nodiscard]] constexpr const axis& last_axis() const { return axes[rank - 1]; }

    /// Where an element lies, counting them in row-major order. Past its end, the tensor repeats.
    [[nodiscard]] constexpr int position(int element) const {
        int at = offset;
        for (int a = rank; a-- > 0; element /= axes[a].size) at += element % axes[a].size * axes[a].stride;
        return at;
    }
};

/// One whole number, for every element.
constexpr tensor immediate(int number) { return {encoding::immediate, 0, number, 0, {}}; }

/// A number's bits without its sign. They rise with its magnitude, up to infinity and then the NaNs, and
/// unlike `isfinite` they tell the truth under -ffast-math.
constexpr std::uint64_t magnitude_bits(double x) { return __builtin_bit_cast(std::uint64_t, x) & INT64_MAX; }
inline constexpr std::uint64_t infinite_bits = magnitude_bits(__builtin_inf());

} // namespace foregone::importer
