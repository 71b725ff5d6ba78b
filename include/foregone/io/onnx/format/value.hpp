#pragma once

/// What flows along the edges of an ONNX graph.

#include <foregone/io/import/tensor.hpp>
#include <foregone/io/onnx/format/protobuf.hpp>
#include <foregone/io/onnx/problems.hpp>

#include <cstdint>

namespace foregone::onnx {

using importer::encoding;
using importer::integers;
using importer::rank_limit;
using importer::volume;

/// The limits of this front end that `too_large` states.
inline constexpr int value_limit = 1'024;

/// `TensorProto.DataType`
enum data_type { float32 = 1, int32 = 6, int64 = 7, boolean = 9, float64 = 11 };

constexpr bool is_real(std::int64_t type) { return type == float32 || type == float64; }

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

/// Numbers at even distances in one of the two files, or one `immediate` integer that was cast to a float.
struct reals {
    int count;
    int first;
    int stride;
    encoding type;
    bool in_side_file;

    /// The same numbers along two axes, whose strides count numbers and not bytes.
    [[nodiscard]] constexpr importer::tensor along(importer::tensor::axis outer,
                                                   importer::tensor::axis inner) const {
        return {type,
                in_side_file,
                first,
                2,
                {{outer.size, outer.stride * stride}, {inner.size, inner.stride * stride}}};
    }
};

/// What a name in the graph stands for, when the graph is run on symbols instead of numbers.
struct value {
    enum kinds {
        absent,   ///< An optional input that is left out.
        constant, ///< Floats or doubles from the file.
        sizes,    ///< A few integers, known already. They are in `shape`.
        opaque,   ///< Any other constant, such as the names of classes.
        signal,   ///< One of the plan's signals, in some shape.
        label,    ///< The class that a signal picks, which the imported model leaves to its caller.
        mask,     ///< True `where` a signal was above zero, or was not.
        masked,   ///< A signal times a mask.
    } kind;
    integers shape;
    int rank; ///< Of `sizes`, whose dimensions are not kept: 0 for one bare number, 1 for a list.
    reals numbers;
    bool transposed; ///< A constant matrix that lies in the file column by column.
    int number;      ///< Of its signal.
    struct {
        int number;
        bool above_zero;
    } where;
    int type; ///< Its `data_type`.
    span name;
    span message; ///< Its `TensorProto`, if it has one.
    std::uint32_t hash;
};

} // namespace foregone::onnx
