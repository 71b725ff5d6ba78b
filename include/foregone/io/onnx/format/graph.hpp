#pragma once

/// ONNX's messages above the tensor: the model, its graph's input, and nodes with their attributes. The field
/// numbers are those of onnx.proto.

#include <foregone/io/onnx/format/protobuf.hpp>
#include <foregone/io/onnx/format/tensor.hpp>
#include <foregone/io/onnx/problems.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::onnx {

/// Names the files that are often given by mistake.
template <class Byte>
constexpr onnx_problem recognise(const protobuf<Byte>& file) {
    const span all{0, file.size};
    if (file.starts_with(all, "version https://git-lfs")) return onnx_problem::git_lfs_pointer;
    if (file.starts_with({4, file.size}, "TFL3")) return onnx_problem::tflite_file;
    if (file.starts_with(all, "PK\3\4") || file.starts_with(all, "\x89HDF") ||
        file.starts_with(all, "\x80\2") || file.starts_with(all, "\x80\4") || file.starts_with(all, "\x80\5"))
        return onnx_problem::checkpoint_file;
    return file.size == 0 ? onnx_problem::truncated : onnx_problem::none;
}

struct model_header {
    span graph;
    std::int64_t opset; ///< Of the standard operators, or 0 if the file imports only others.
};

/// Reads a `ModelProto`.
template <class Byte>
constexpr model_header read_model(model_file<Byte>& file) {
    const onnx_problem foreign = recognise(file);
    if (!file.require(foreign == onnx_problem::none, foreign)) return {};
    if (!file.require(recognise<Byte>({file.side_bytes, file.side_size}) != onnx_problem::git_lfs_pointer,
                      onnx_problem::git_lfs_pointer))
        return {};

    model_header model{};
    bool has_imports = false;
    span rest{0, file.size};
    for (field each{}; file.take(rest, each);) {
        if (each.tag == tag(7)) {
            file.require(model.graph.end == 0, onnx_problem::malformed);
            model.graph = each.body;
        } else if (each.tag == tag(8)) {
            has_imports = true;
            const span domain = file.find(each.body, tag(1)).body;
            if (!file.equal(domain, "") && !file.equal(domain, "ai.onnx")) continue;
            model.opset = file.find(each.body, tag(2, varint)).integer;
            if (!file.failed()) file.found.byte = each.start;
            file.require(model.opset >= 6 && model.opset <= 28, onnx_problem::unsupported_opset);
        }
    }
    if (!file.failed()) file.found.byte = file.size;
    file.require(model.graph.end != 0 && has_imports, onnx_problem::truncated);

    // The format has no signature, and its fields may come in any order. A file with no sign of a model, not
    // even the tag of ir_version with which most begin, is something else and not a damaged one.
    if (model.graph.end == 0 && !has_imports && !file.starts_with({0, file.size}, "\x08"))
        file.found = {{}, onnx_problem::not_onnx};
    return model;
}

/// Reads the `ValueInfoProto` of an input. A dimension without a size, such as the batch, becomes 1. If that
/// is not the first, `has_open_size` is set.
constexpr value read_input(auto& file, span message, bool& has_open_size) {
    value input{};
    input.kind = value::signal;
    input.name = file.find(message, tag(1)).body;
    const span tensor = file.find(file.find(message, tag(2)).body, tag(1)).body;
    input.type = static_cast<int>(file.find(tensor, tag(1, varint)).integer);
    span dimensions = file.find(tensor, tag(2)).body;
    for (field each{}; file.take(dimensions, each);) {
        const std::int64_t size = file.find(each.body, tag(1, varint)).integer;
        if (each.tag != tag(1)) continue;
        has_open_size |= size <= 0 && input.shape.count > 0;
        append(file, input.shape, size > 0 ? size : 1);
    }
    return input;
}

/// A `NodeProto`. It notes which attributes have been asked for: any other might change its meaning.
struct node {
    static constexpr int capacity = 32, attribute_limit = 10;

    span op, domain, name;
    span inputs[capacity], outputs[capacity];
    int input_count, output_count;

    struct attribute {
        span name, message;
        bool understood;
    } attributes[attribute_limit];
    int attribute_count;
    bool overfull; ///< It has more inputs, outputs or attributes than that.
};

constexpr node read_node(auto& file, span message) {
    node read{};
    for (field each{}; file.take(message, each);) {
        switch (each.tag) {
        case tag(1):
            read.overfull |= read.input_count == node::capacity;
            if (!read.overfull) read.inputs[read.input_count++] = each.body;
            break;
        case tag(2):
            read.overfull |= read.output_count == node::capacity;
            if (!read.overfull) read.outputs[read.output_count++] = each.body;
            break;
        case tag(3): read.name = each.body; break;
        case tag(4): read.op = each.body; break;
        case tag(5):
            read.overfull |= read.attribute_count == node::attribute_limit;
            if (!read.overfull) read.attributes[read.attribute_count++] = {{}, each.body, false};
            break;
        case tag(7): read.domain = each.body; break;
        default: break;
        }
    }
    const auto is_left_out = [](span name) { return name.begin == name.end; };
    while (read.output_count > 0 && is_left_out(read.outputs[read.output_count - 1])) --read.output_count;
    return read;
}

/// `AttributeProto.AttributeType`
enum attribute_type {
    any_type = 0,
    one_float = 1,
    one_integer = 2,
    one_text = 3,
    one_tensor = 4,
    float_list = 6,
    integer_list = 7
};

/// The attributes of a node, by name.
template <class Byte>
struct attributes {
    model_file<Byte>& file;
    node& of;

    /// The attribute's message, which is empty if the node has no such attribute.
    template <std::size_t Size>
    [[nodiscard]] constexpr span find(const char (&name)[Size], attribute_type type = any_type) const {
        for (int a = 0; a < of.attribute_count; ++a) {
            node::attribute& each = of.attributes[a];
            if (each.name.end == 0) each.name = file.find(each.message, tag(1)).body;
            if (!file.equal(each.name, name)) continue;
            each.understood = true;
            const bool fits = type == any_type || file.find(each.message, tag(20, varint)).integer == type;
            return file.require(fits, onnx_problem::malformed, each.name) ? each.message : span{};
        }
        return {};
    }

    /// Accepts attributes that make no difference to inference.
    constexpr void ignore(const auto&... names) const { (static_cast<void>(find(names)), ...); }

    [[nodiscard]] constexpr std::int64_t integer(const auto& name, std::int64_t otherwise) const {
        const span message = find(name, one_integer);
        return message.end == 0 ? otherwise : file.find(message, tag(3, varint)).integer;
    }

    [[nodiscard]] constexpr double real(const auto& name, double otherwise) const {
        const span message = find(name, one_float);
        if (message.end == 0) return otherwise;
        const tensor stored = reals_in(file, file.find(message, tag(2, fixed32)), false);
        return stored.axes[0].size == 0 ? 0 : file.number(stored, stored.axes[0].size - 1);
    }

    /// Which of some words the attribute is, from 0. The first is its default, and any other is refused.
    [[nodiscard]] constexpr int choice(const auto& name, const auto&... words) const {
        const span message = find(name, one_text);
        const span text = file.find(message, tag(4)).body;
        int chosen = 0;
        const bool known = message.end == 0 || ((file.equal(text, words) || (++chosen, false)) || ...);
        return file.require(known, onnx_problem::unsupported_operands, text) ? chosen : 0;
    }

    /// A list of integers, as `sizes` or `absent`.
    [[nodiscard]] constexpr value integer_values(const auto& name) const {
        integers list{};
        span message = find(name, integer_list);
        if (message.end == 0) return {};
        for (field each{}; file.take(message, each);)
            if (each.tag / 8 == 8) append_all(file, list, each);
        return sizes(list);
    }

    /// A float or a list of them, as a `constant` or `absent`.
    [[nodiscard]] constexpr value real_values(const auto& name, attribute_type type = float_list) const {
        value list{};
        span message = find(name, type);
        const int number = type == float_list ? 7 : 2;
        for (field each{}; file.take(message, each);) {
            if (each.tag != tag(number) && each.tag != tag(number, fixed32)) continue;
            file.require(list.kind == value::absent, onnx_problem::malformed);
            const tensor run = reals_in(file, each, false);
            list = floats(run, type == float_list ? run.shape() : integers{});
        }
        return list;
    }

    constexpr void require_all_understood() const {
        for (int a = 0; a < of.attribute_count; ++a)
            if (!of.attributes[a].understood)
                file.require(false, onnx_problem::unsupported_attribute,
                             file.find(of.attributes[a].message, tag(1)).body);
    }
};

} // namespace foregone::onnx
