#pragma once

/// What flows along the edges of an ONNX graph.

#include <foregone/io/onnx/protobuf.hpp>
#include <foregone/io/onnx/status.hpp>

#include <cstdint>

namespace foregone::onnx {

/// `TensorProto.DataType`
enum element_type { float32 = 1, int32 = 6, int64 = 7, boolean = 9, float64 = 11 };

constexpr bool is_real(std::int64_t type) { return type == float32 || type == float64; }

/// A number's bits without its sign. They rise with its size, up to infinity and then the NaNs, and unlike
/// `isfinite` they tell the truth under -ffast-math.
constexpr std::uint64_t size_bits(double x) { return __builtin_bit_cast(std::uint64_t, x) & INT64_MAX; }
inline constexpr std::uint64_t infinite_bits = std::uint64_t{0x7FF} << 52;

/// A few integers: the dimensions of a tensor, or a list of axes.
struct integers {
    int count;
    int at[rank_limit];

    constexpr bool operator==(const integers& other) const {
        for (int i = 0; i < count; ++i)
            if (at[i] != other.at[i]) return false;
        return count == other.count;
    }
};

/// What stands for any integer that is too large for a shape.
inline constexpr int huge = 1 << 30;

constexpr void append(auto& file, integers& list, std::int64_t number) {
    if (file.require(list.count < rank_limit, onnx_problem::too_large))
        list.at[list.count++] = number > huge ? huge : number < -huge ? -huge : static_cast<int>(number);
}

/// Appends a repeated field, packed or not.
constexpr void append_all(auto& file, integers& list, field numbers) {
    if (numbers.tag % 8 == varint) append(file, list, numbers.integer);
    while (numbers.body.begin < numbers.body.end && !file.failed())
        append(file, list, file.take_varint(numbers.body));
}

/// The product of dimensions `first` to `last`, exclusive. It stops growing where no file could hold it.
constexpr int volume(const auto& shape, int first = 0, int last = rank_limit) {
    std::int64_t product = 1;
    for (int d = first; d < last && d < shape.count; ++d) {
        product *= shape.at[d];
        if (product > INT32_MAX || product < 0) product = INT32_MAX;
    }
    return static_cast<int>(product);
}

/// Floats or doubles at even distances in one of the two files. With a `stride` of 0 it is the integer
/// `first` itself, cast to one of those.
struct reals {
    int count;
    int first;
    int stride;
    bool doubles;
    bool in_side_file;
};

/// What a name in the graph stands for, when the graph is run on symbols instead of numbers.
struct value {
    enum kinds {
        absent,   ///< An optional input that is left out.
        constant, ///< Floats or doubles from the file.
        sizes,    ///< A few integers, known already. They are in `shape`.
        opaque,   ///< Any other constant, such as the names of classes.
        signal,   ///< The network's input, after `stage` operations.
        label,    ///< The class that the signal picks, which the imported model leaves to its caller.
        mask,     ///< True `where` the signal was above zero, or was not.
        masked,   ///< The signal times a mask.
    } kind;
    integers shape;
    int rank; ///< Of `sizes`, whose dimensions are not kept: 0 for one bare number, 1 for a list.
    reals numbers;
    bool transposed; ///< A constant matrix that lies in the file column by column.
    int stage;
    struct {
        int stage;
        bool above_zero;
    } where;
    int type; ///< Its `element_type`.
    span name;
    span message; ///< Its `TensorProto`, if it has one.
    std::uint32_t hash;
};

} // namespace foregone::onnx
