#pragma once

/// Reading ONNX's tensors: their shapes, and where their numbers lie. No weight is read here.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/onnx/format/protobuf.hpp>
#include <foregone/io/onnx/format/value.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/support/bytes.hpp>

#include <cstdint>

namespace foregone::onnx {

/// The numbers in a field of floats or doubles, packed or not.
constexpr tensor reals_in(auto& file, const field& numbers, bool doubles) {
    const int gap = numbers.tag % 8 == delimited ? 0 : 1;
    const int stride = (doubles ? 8 : 4) + gap;
    const int length = numbers.body.end - numbers.body.begin + gap;
    const bool any = numbers.tag != 0 && file.require(length % stride == 0, onnx_problem::malformed);
    return {doubles ? encoding::float64 : encoding::float32,
            0,
            numbers.body.begin,
            1,
            {{any ? length / stride : 0, stride}}};
}

/// A model's file, and the side file that may hold its larger tensors.
template <class Byte>
struct model_file : protobuf<Byte> {
    const Byte* side_bytes;
    int side_size;
    span side_name{}; ///< As the model spells it.
    int side_used{};  ///< Where its last tensor ends.

    [[nodiscard]] constexpr double number(const tensor& from, int index = 0) const {
        return importer::number_at(from.file != 0 ? side_bytes : this->bytes, from.type,
                                   from.position(index));
    }
};

/// Where a tensor lies in the side file, gathered from its `external_data` entries.
struct side_entry {
    span location;
    std::int64_t offset;
    std::int64_t length; ///< In bytes, or 0 if it is left to the tensor's shape.
};

/// A count that is written out in digits. Eighteen of them cannot overflow.
constexpr std::int64_t read_count(auto& file, span text) {
    std::int64_t count = 0;
    for (int at = text.begin; at < text.end; ++at) {
        const int digit = static_cast<unsigned char>(file.bytes[at]) - '0';
        if (!file.require(digit >= 0 && digit <= 9 && at - text.begin < 18, onnx_problem::malformed)) break;
        count = count * 10 + digit;
    }
    return count;
}

constexpr void read_side_entry(auto& file, span entry, side_entry& side) {
    const span key = file.find(entry, tag(1)).body;
    const span text = file.find(entry, tag(2)).body;
    if (file.equal(key, "location")) side.location = text;
    if (file.equal(key, "offset")) side.offset = read_count(file, text);
    if (file.equal(key, "length")) side.length = read_count(file, text);
}

/// Checks that the side file is there and holds the tensor, and gives the stretch that does.
constexpr span locate(auto& file, const side_entry& side, std::int64_t length) {
    if (file.side_name.end == 0) file.side_name = side.location;
    const std::int64_t end = side.offset + length;
    file.require(file.equal(file.side_name, side.location), onnx_problem::several_side_files, side.location);
    file.require(end <= std::int64_t{importer::byte_limit}, onnx_problem::too_large, side.location);
    file.require(file.side_size > 0, onnx_problem::side_file_missing, side.location);
    if (!file.require(end <= file.side_size, onnx_problem::wrong_side_file, side.location)) return {};
    if (end > file.side_used) file.side_used = static_cast<int>(end);
    return {static_cast<int>(side.offset), static_cast<int>(end)};
}

/// The little-endian integer of `size` bytes that starts at a byte.
constexpr std::int64_t integer_at(const auto* bytes, int at, int size) {
    return size == 8   ? little_endian<std::int64_t>(bytes, at)
           : size == 4 ? little_endian<std::int32_t>(bytes, at)
                       : little_endian<std::int8_t>(bytes, at);
}

constexpr void append_raw(auto& file, integers& list, const auto* bytes, span raw, int size) {
    for (; raw.end - raw.begin >= size && !file.failed(); raw.begin += size)
        append(file, list, integer_at(bytes, raw.begin, size));
}

/// Lets `cells` describe integers that are stored raw. Those of 64 bits are read by their lower halves.
constexpr void note_raw_integers(value& stored, span raw, int size, bool outside) {
    const encoding type = stored.type == int8 ? encoding::int8
                          : size == 1         ? encoding::uint8
                                              : encoding::int32;
    const int count = (raw.end - raw.begin) / size;
    if (count > 0 && count == volume(stored.shape))
        stored.cells = floats({type, outside, raw.begin, 1, {{count, size}}}, stored.shape).cells;
}

/// Reads a `TensorProto`.
constexpr value read_tensor(auto& file, span message) {
    value tensor{};
    std::int64_t type = 0;
    field data{};
    side_entry side{};
    bool outside = false;
    span rest = message;
    for (field each{}; file.take(rest, each);) {
        switch (each.tag) {
        case tag(1):
        case tag(1, varint): append_all(file, tensor.shape, each); break;
        case tag(2, varint): type = each.integer; break;
        case tag(8): tensor.name = each.body; break;
        case tag(13): read_side_entry(file, each.body, side); break;
        case tag(14, varint): outside = each.integer == 1; break;
        case tag(4): // float_data
        case tag(4, fixed32):
        case tag(10): // double_data
        case tag(10, fixed64):
        case tag(9): // raw_data
            if (each.body.begin == each.body.end) break;
            file.require(data.tag == 0, onnx_problem::malformed);
            data = each;
            break;
        default: break;
        }
    }
    for (int d = 0; d < tensor.shape.count; ++d)
        file.require(tensor.shape.at[d] >= 0, onnx_problem::malformed);

    tensor.message = message;
    tensor.type = static_cast<int>(type);
    const int count = volume(tensor.shape);
    const bool is_code = type == int8 || type == uint8;
    const int size = type == float64 || type == int64 ? 8 : type == boolean || is_code ? 1 : 4;
    const bool integral = type == int32 || type == int64 || type == boolean;
    tensor.kind = is_real(type)                     ? value::constant
                  : integral && count <= rank_limit ? value::sizes
                                                    : value::opaque;
    if (outside) {
        const std::int64_t length =
            is_real(type) || integral || is_code ? std::int64_t{count} * size : side.length;
        file.require(side.length == 0 || side.length == length, onnx_problem::malformed, tensor.name);
        data = {tag(9), 0, locate(file, side, length), 0};
    }

    if (tensor.kind == value::constant) {
        importer::tensor run = reals_in(file, data, type == float64);
        run.file = outside;
        const bool right_field = data.tag / 8 != (type == float64 ? 4 : 10);
        if (file.require(right_field && run.axes[0].size == count, onnx_problem::malformed, tensor.name))
            tensor.cells = floats(run, tensor.shape).cells;
    } else if ((integral || is_code) && data.tag == tag(9) && !file.failed()) {
        note_raw_integers(tensor, data.body, size, outside);
    }
    if (tensor.kind == value::sizes) {
        append_raw(file, tensor.list, outside ? file.side_bytes : file.bytes, data.body, size);
        for (field each{}; file.take(message, each);)
            if (each.tag / 8 == (type == int64 ? 7 : 5)) append_all(file, tensor.list, each);
        file.require(tensor.list.count == count, onnx_problem::malformed, tensor.name);
    }
    return tensor;
}

/// Calls `visit` with each number of a tensor of integers, of any size and however it is stored.
constexpr void for_each_integer(auto& file, const value& stored, auto visit) {
    if (stored.kind == value::sizes) {
        for (int i = 0; i < stored.list.count; ++i) visit(stored.list.at[i]);
    } else if (stored.cells.type != encoding::immediate) {
        for (int i = 0; i < volume(stored.shape) && file.spend(50); ++i)
            visit(saturated(static_cast<std::int64_t>(file.number(stored.cells, i))));
    } else {
        span rest = stored.message;
        for (field each{}; file.take(rest, each);) {
            if (each.tag / 8 != (stored.type == int64 ? 7 : 5)) continue;
            if (each.tag % 8 == varint) visit(saturated(each.integer));
            while (each.body.begin < each.body.end && file.spend(20))
                visit(saturated(file.take_varint(each.body)));
        }
    }
}

} // namespace foregone::onnx
