#pragma once

/// Where a tensor's numbers lie. With a stride for each axis, one description covers every layout: a
/// transposed matrix swaps two strides, and an axis that is broadcast has the stride 0.

#include <foregone/io/import/sizes.hpp>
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
    float16,
    int8,
    uint8,
    int32,
};

constexpr int size_of(encoding type) {
    constexpr int bytes[] = {1, 4, 8, 2, 1, 1, 4};
    return bytes[static_cast<int>(type)];
}

/// Its exponent and fraction are those of a float 2¹¹² times smaller, but for infinities and NaNs.
constexpr float from_float16(std::uint32_t bits) {
    const std::uint32_t moved = (bits & 0x8000) << 16 | (bits & 0x7fff) << 13;
    return (bits & 0x7c00) == 0x7c00 ? __builtin_bit_cast(float, moved | 0x7f80'0000)
                                     : __builtin_bit_cast(float, moved) * 0x1p112F;
}

template <class Byte>
constexpr double number_at(const Byte* bytes, encoding type, int position) {
    switch (type) {
    case encoding::float32: return static_cast<double>(little_endian<float>(bytes, position));
    case encoding::float64: return little_endian<double>(bytes, position);
    case encoding::float16:
        return static_cast<double>(from_float16(little_endian<std::uint16_t>(bytes, position)));
    case encoding::int8: return little_endian<std::int8_t>(bytes, position);
    case encoding::uint8: return little_endian<std::uint8_t>(bytes, position);
    case encoding::int32: return little_endian<std::int32_t>(bytes, position);
    default: return position;
    }
}

struct tensor {
    encoding type;
    unsigned char file; ///< Which of the `file_pair`.
    int offset;         ///< In bytes, like the strides.
    int rank;

    struct axis {
        int size, stride;

        friend constexpr bool operator==(const axis&, const axis&) = default;
    } axes[rank_limit];

    /// Numbers that lie one after another, in row-major order. No file may be too small for the shape.
    static constexpr tensor packed(encoding type, int offset, const integers& shape) {
        tensor made{type, 0, offset, shape.count, {}};
        for (int a = shape.count, stride = size_of(type); a-- > 0; stride *= shape.at[a])
            made.axes[a] = {shape.at[a], stride};
        return made;
    }

    [[nodiscard]] constexpr const axis& last_axis() const { return axes[rank - 1]; }

    [[nodiscard]] constexpr integers shape() const {
        integers sizes{rank, {}};
        for (int a = 0; a < rank; ++a) sizes.at[a] = axes[a].size;
        return sizes;
    }

    /// Where an element lies, counting them in row-major order. Past its end, the tensor repeats.
    [[nodiscard]] constexpr int position(int element) const {
        int at = offset;
        for (int a = rank; a-- > 0; element /= axes[a].size) at += element % axes[a].size * axes[a].stride;
        return at;
    }

    [[nodiscard]] constexpr tensor transposed(const integers& order) const {
        tensor moved = *this;
        for (int a = 0; a < rank; ++a) moved.axes[a] = axes[order.at[a]];
        return moved;
    }

    /// The same elements in the same order, on as few axes as can be.
    [[nodiscard]] constexpr tensor merged() const {
        tensor few{type, file, offset, 0, {}};
        for (int a = 0; a < rank; ++a)
            if (const axis next = axes[a]; next.size == 1)
                continue;
            else if (few.rank > 0 && few.last_axis().stride == std::int64_t{next.size} * next.stride)
                few.axes[few.rank - 1] = {few.last_axis().size * next.size, next.stride};
            else
                few.axes[few.rank++] = next;
        return few;
    }

    /// Gives the same elements another shape of their volume, if strides can describe that.
    [[nodiscard]] constexpr bool reshape(const integers& sizes) {
        tensor rest = merged(), made{type, file, offset, sizes.count, {}};
        axis run{1, size_of(type)};
        for (int a = sizes.count; a-- > 0;) {
            if (run.size == 1 && rest.rank > 0 && sizes.at[a] > 1) run = rest.axes[--rest.rank];
            if (run.size % sizes.at[a] != 0) return false;
            made.axes[a] = {sizes.at[a], run.stride};
            run = {run.size / sizes.at[a], run.stride * sizes.at[a]};
        }
        *this = made;
        return true;
    }

    /// Repeats it up to a shape, if NumPy would.
    [[nodiscard]] constexpr bool broadcast(const integers& sizes) {
        if (sizes.count < rank) return false;
        tensor made{type, file, offset, sizes.count, {}};
        for (int a = 0, own = rank - sizes.count; a < sizes.count; ++a, ++own) {
            if (own >= 0 && axes[own].size != 1 && axes[own].size != sizes.at[a]) return false;
            made.axes[a] = {sizes.at[a], own >= 0 && axes[own].size > 1 ? axes[own].stride : 0};
        }
        *this = made;
        return true;
    }
};

/// One whole number, for every element.
constexpr tensor immediate(int number) { return {encoding::immediate, 0, number, 0, {}}; }

/// What the integers of a constant stand for: (q − zero_point)·scale. The scales are floats: one, or one for
/// each unit of a product.
struct quantisation {
    bool given;
    unsigned char file;
    int offset, stride; ///< Of the scales.
    int zero_point;
    bool rounds_product; ///< Its product with the input's scale is a float, as in a TFLite dense layer.
    bool is_unsigned;    ///< Of the codes, if the file stores floats that are still to be rounded.

    template <class Byte>
    [[nodiscard]] constexpr float scale(const file_pair<Byte>& files, int unit = 0) const {
        return little_endian<float>(files[file].first, offset + unit * stride);
    }
};

/// A constant that a file works out from stored numbers, such as the norms of `weight_norm`: the sum of the
/// `squares` along an axis, if that has any, and then a function of it.
struct derivation {
    tensor::axis squares;
    enum functions { identity, root, exponential } function;

    [[nodiscard]] constexpr bool any() const { return squares.size > 0 || function != identity; }
};

/// A number's bits without its sign. They rise with its magnitude, up to infinity and then the NaNs, and
/// unlike `isfinite` they tell the truth under -ffast-math.
constexpr std::uint64_t magnitude_bits(double x) { return __builtin_bit_cast(std::uint64_t, x) & INT64_MAX; }

inline constexpr std::uint64_t infinite_bits = magnitude_bits(__builtin_inf());

/// Scales within these limits can be multiplied and divided a few times in `float`.
constexpr bool is_scale(float scale) {
    return __builtin_bit_cast(std::uint32_t, scale) - __builtin_bit_cast(std::uint32_t, 0x1p-60F) <=
           90U << 23;
}

} // namespace foregone::importer
