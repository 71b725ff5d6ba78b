#pragma once

/// What flows along the edges of an ONNX graph.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/onnx/format/protobuf.hpp>
#include <foregone/io/onnx/problems.hpp>

#include <cstdint>

namespace foregone::onnx {

using importer::encoding;
using importer::integers;
using importer::rank_limit;
using importer::tensor;
using importer::volume;

/// The limits of this front end that `too_large` states.
inline constexpr int value_limit = 2'048;

/// `TensorProto.DataType`
enum data_type { float32 = 1, uint8 = 2, int8 = 3, int32 = 6, int64 = 7, boolean = 9, float64 = 11 };

constexpr bool is_real(std::int64_t type) { return type == float32 || type == float64; }

/// What stands for any integer that is too large for a shape.
inline constexpr int huge = 1 << 30;

constexpr int saturated(std::int64_t number) {
    return number > huge ? huge : number < -huge ? -huge : static_cast<int>(number);
}

constexpr void append(auto& file, integers& list, std::int64_t number) {
    if (file.require(list.count < rank_limit, onnx_problem::too_large))
        list.at[list.count++] = saturated(number);
}

/// Appends a repeated field, packed or not.
constexpr void append_all(auto& file, integers& list, field numbers) {
    if (numbers.tag % 8 == varint) append(file, list, numbers.integer);
    while (numbers.body.begin < numbers.body.end && !file.failed())
        append(file, list, file.take_varint(numbers.body));
}

/// How a value was made, which is what idioms are recognised by. Values are named by their places in the
/// graph's list, where 0 is the absent one. An operator that changes nothing hands on its input's origin.
struct value_origin : importer::location {
    int self;
    int inputs[3];
    unsigned axes; ///< Of a reduction, one bit for each.
    int gate;      ///< The activation that it is a polynomial of, if any.
};

/// What a name in the graph stands for, when the graph is run on symbols instead of numbers.
struct value {
    enum kinds {
        absent,   ///< An optional input that is left out.
        constant, ///< Real numbers from the file.
        sizes,    ///< A few integers, known already. They are in `list`.
        pieces,   ///< Constants, one after another. `list` has their places.
        opaque,   ///< Any other constant, such as codes, indices or the names of classes.
        signal,   ///< A view of one of the plan's signals.
        label,    ///< The class that a signal picks, which the imported model leaves to its caller.
        pending,  ///< No layer computes it, but it may turn out to be a part of an idiom.
    } kind;
    int type;       ///< Its `data_type`.
    integers shape; ///< As the file has it, so with the batch.
    tensor cells;   ///< In the file, or in its signal. Integers that are not stored raw have none.
    integers list;
    int source; ///< Its signal; or the first pending value that a pending one comes from.
    affine_coding coding;
    int before_batch;       ///< The volume of the axes before its batch, less 1.
    bool has_scores_beside; ///< Of a label: its node gives the scores too.

    // Weights may be the stored numbers times something for each unit.
    importer::quantisation quantised;
    importer::derivation derived;
    int factors[2];         ///< Other values. A negative place stands for a divisor.
    tensor::axis unit_axis; ///< The axis of `cells` that scales and factors run along, if they vary.

    span name;
    span message; ///< Its `TensorProto`, if it has one.
    value_origin origin;
    int same_hash; ///< The value before it in its bucket.

    /// Whether it is a constant whose numbers are those that are stored.
    [[nodiscard]] constexpr bool is_plain() const {
        return kind == constant && !quantised.given && !derived.any() && factors[0] == 0;
    }
    [[nodiscard]] constexpr bool varies() const { return kind == signal || kind == pending; }
};

constexpr value sizes(const integers& list, const integers& shape) {
    value known{};
    known.kind = value::sizes;
    known.type = int64;
    known.shape = shape;
    known.list = list;
    return known;
}

constexpr value sizes(const integers& list) { return sizes(list, {1, {list.count}}); }

/// A constant, from a run of as many numbers as its shape has.
constexpr value floats(const tensor& run, const integers& shape) {
    value k{};
    k.kind = value::constant;
    k.type = float32;
    k.shape = shape;
    k.cells = run;
    if (volume(shape) > 0 && !k.cells.reshape(shape)) k.kind = value::opaque;
    return k;
}

} // namespace foregone::onnx
