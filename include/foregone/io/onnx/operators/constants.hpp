#pragma once

/// Operators on what is known already: sizes, as in `x.view(x.size(0), -1)`, and constants. Sizes are worked
/// out at once. A constant only notes what is to be done to its numbers when they are read.

#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/math/ordering.hpp>

#include <cstdint>
#include <initializer_list>

namespace foregone::onnx {

using importer::derivation;

constexpr value constant(auto& node) {
    if (const span stored = node.attribute.find("value", one_tensor); stored.end != 0)
        return read_tensor(node.file, node.file.find(stored, tag(5)).body);
    if (node.attribute.find("value_int").end != 0)
        return sizes({1, {saturated(node.attribute.integer("value_int", 0))}}, {});
    if (node.attribute.find("value_float").end != 0)
        return node.attribute.real_values("value_float", one_float);
    if (node.attribute.find("value_floats").end != 0) return node.attribute.real_values("value_floats");
    return node.attribute.integer_values("value_ints");
}

constexpr value constant_of_shape(auto& node) {
    const value one =
        node.attribute.find("value").end != 0 ? constant(node) : floats(importer::immediate(0), {});
    const integers& shape = node.input().list;
    if (!node.require(node.input().kind == value::sizes && volume(one.shape) == 1)) return {};
    if (shape.count == 1 && shape.at[0] == 0) return sizes({});
    return node.result(one, node.build.broadcast(node.build.reshape(node.cells_of(one), {}), shape));
}

/// Part of a shape, with Python's rules for the ends.
constexpr value shape_of(auto& node) {
    const value& x = node.input();
    const std::int64_t start = node.attribute.integer("start", 0),
                       end = node.attribute.integer("end", rank_limit);
    node.require(x.kind != value::label && x.kind != value::absent);
    integers part{};
    for (int d = 0; d < x.shape.count; ++d)
        if ((start < 0 ? d - x.shape.count : d) >= start && (end < 0 ? d - x.shape.count : d) < end)
            part.at[part.count++] = x.shape.at[d];
    return sizes(part);
}

/// A function of all of a node's inputs, which are sizes, as NumPy broadcasts them.
constexpr value of_sizes(auto& node, auto function) {
    integers shape{}, list{};
    for (int k = 0; k < node.input_count(); ++k) {
        node.require(node.input(k).kind == value::sizes && !is_real(node.input(k).type));
        shape = node.build.broadcast_shape(shape, node.input(k).shape);
    }
    for (int i = 0; i < volume(shape) && node.require(); ++i) {
        std::int64_t given[3]{};
        for (int k = 0; k < node.input_count() && k < 3; ++k) {
            const view all = node.build.broadcast(node.cells_of(node.input(k)), shape);
            if (node.require(node.file.spend(500))) given[k] = node.input(k).list.at[all.cells.position(i)];
        }
        append(node.file, list, function(given[0], given[1], given[2]));
    }
    return sizes(list, shape);
}

/// The model computes in one scalar type throughout, so a cast may only choose between float and double.
constexpr value cast_to(auto& node, std::int64_t type) {
    node.attribute.ignore("saturate", "round_mode"); // They concern 8-bit floats.
    value x = node.input();
    if (x.is_plain() && x.cells.type == encoding::immediate && volume(x.shape) == 1 &&
        (type == int32 || type == int64))
        x = sizes({1, {x.cells.offset}}, x.shape);
    if (x.kind == value::signal || x.kind == value::constant) {
        const bool holds_codes = !is_real(x.type) && (x.coding.scale != 0 || x.quantised.given);
        node.require(type == x.type || (is_real(type) && !holds_codes), onnx_problem::unsupported_type);
    }
    if (x.kind == value::pending && !is_real(type) && (type != boolean || x.type != boolean))
        node.require_kind(x, false);
    node.changes_nothing = x.varies() || x.kind == value::constant;

    // One integer becomes a constant, as in x.clamp(0, 1). Several stay sizes, since tf2onnx slices those as
    // floats.
    const int number = x.list.at[0];
    const bool keeps_values =
        type == x.type || type == int64 || (x.kind == value::sizes && (type == int32 || is_real(type)));
    if (x.kind == value::sizes && is_real(type) && x.list.count == 1 && number > -huge && number < huge) {
        x = floats(
            importer::immediate(type == float32 ? static_cast<int>(static_cast<float>(number)) : number),
            x.shape);
    } else if ((x.kind == value::sizes || x.kind == value::opaque) && !keeps_values) {
        x.kind = value::opaque;
        x.cells = {};
        x.message = {};
    }
    // A test stays one, since all that can be done with it is to choose between two signals.
    if (x.kind != value::pending && (x.kind != value::opaque || x.message.end == 0)) x.type = saturated(type);
    return x;
}

constexpr value function_of_constant(auto& node, derivation::functions function) {
    value k = node.input();
    node.numbers_of(k);
    node.require(!k.quantised.given && k.factors[0] == 0 && k.derived.function == derivation::identity);
    k.derived.function = function;
    return k;
}

constexpr value squared(auto& node, value k) {
    node.numbers_of(k);
    node.require(k.is_plain());
    k.derived.squares = {1, 0};
    return k;
}

/// Sums a constant that has been squared, over axes that lie in one run. They are left with the size 1.
constexpr value sum_of_squares(auto& node, value k, unsigned axes) {
    if (!node.require(k.derived.squares.size == 1 && k.derived.function == derivation::identity)) return {};
    tensor run = k.cells;
    for (int d = 0; d < k.shape.count; ++d) ((axes >> d & 1) != 0 ? k.cells : run).axes[d].size = 1;
    k.shape = k.cells.shape();
    run = run.merged();
    if (node.require(run.rank <= 1 && volume(run.shape()) <= width_limit) && run.rank == 1)
        k.derived.squares = run.axes[0];
    return k;
}

/// Notes the axis of a constant that something has a number for each element of. There can be only one.
constexpr void vary_along(auto& node, value& k, int axis) {
    const tensor::axis own = k.cells.axes[axis];
    node.require(own.stride != 0 && (k.unit_axis.size == 0 || k.unit_axis == own));
    k.unit_axis = own;
}

/// Weights times or over something for each unit, as in `weight_norm`: v·(g / ‖v‖), or (v / ‖v‖)·g.
constexpr value product_of_constants(auto& node, bool divides) {
    const bool swapped = !divides && volume(node.input(1).shape) > volume(node.input(0).shape);
    value k = node.input(swapped);
    const value& other = node.input(!swapped);
    const integers shape = importer::with_rank(other.shape, k.shape.count);
    node.numbers_of(k);
    node.numbers_of(other);
    if (!node.require(!other.quantised.given && !k.quantised.given &&
                      node.build.broadcast_shape(k.shape, shape) == k.shape &&
                      (other.unit_axis.size == 0 || other.unit_axis == other.cells.merged().axes[0])))
        return {};
    for (int d = 0; d < shape.count; ++d)
        if (shape.at[d] > 1) vary_along(node, k, d);
    for (const int factor : {node.places[!swapped], other.factors[0], other.factors[1]})
        if (factor != 0 && node.require(k.factors[1] == 0))
            k.factors[k.factors[0] != 0] = divides ? -factor : factor;
    return k;
}

} // namespace foregone::onnx
