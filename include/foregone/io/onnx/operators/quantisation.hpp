#pragma once

/// QuantizeLinear and DequantizeLinear. The plan's signals always stand for real numbers, so the first rounds
/// a signal, and the second only changes its type back. A code in uint8 is the one in int8 plus 128.

#include <foregone/io/onnx/operators/constants.hpp>
#include <foregone/io/onnx/operators/context.hpp>

#include <cstdint>

namespace foregone::onnx {

/// All channels must have the same.
constexpr int zero_point_of(auto& node) {
    const value& given = node.input(2);
    int zero = 0, count = 0;
    node.require(given.kind == value::absent || given.kind == value::sizes || given.kind == value::opaque);
    for_each_integer(node.file, given, [&](int next) {
        if (count++ > 0 && next != zero) node.require(false, onnx_problem::unsupported_weights, given.name);
        zero = next;
    });
    node.require(given.kind == value::absent || (count > 0 && zero >= INT8_MIN && zero <= UINT8_MAX),
                 onnx_problem::malformed, given.name);
    return zero;
}

/// Exporters may store the scales of a pair twice.
constexpr bool same_scales(auto& file, const importer::quantisation& one, const importer::quantisation& other,
                           int count) {
    const auto bits = [&](const importer::quantisation& of, int unit) {
        return integer_at(of.file != 0 ? file.side_bytes : file.bytes, of.offset + unit * of.stride, 4);
    };
    bool same = (one.stride == 0) == (other.stride == 0);
    for (int unit = 0; same && unit < count && file.spend(40); ++unit)
        same = bits(one, unit) == bits(other, unit);
    return same;
}

/// Gives a constant or a signal the scales and the zero point of the node. One that has a coding already must
/// keep it, unless it is to be `rounded` anew.
constexpr value with_coding(auto& node, value x, int code_type, bool rounded) {
    const value& scales = node.input(1);
    const std::int64_t axis = node.attribute.integer("axis", 1);
    const int zero = zero_point_of(node);
    node.numbers_of(scales);
    node.require(scales.is_plain() && scales.shape.count <= 1 &&
                 node.attribute.integer("block_size", 0) == 0);
    if (!node.require(scales.cells.type == encoding::float32 &&
                          (code_type == int8 || code_type == uint8 || (code_type == int32 && !x.varies())),
                      onnx_problem::unsupported_type, x.name))
        return {};
    const bool one_scale = volume(scales.shape) == 1;
    if (x.varies()) {
        const affine_coding coding{static_cast<float>(node.file.number(scales.cells)),
                                   code_type == uint8 ? zero + INT8_MIN : zero};
        const view y = node.cells_of(x);
        node.require(importer::is_scale(coding.scale), onnx_problem::not_finite, scales.name);
        node.graph.model.rounds_freely = true;
        return node.require(one_scale && (rounded || x.coding.scale == 0 || x.coding == coding))
                   ? node.result(x, node.build.quantise(y, coding))
                   : value{};
    }
    const importer::quantisation coding{
        true,  scales.cells.file, scales.cells.offset, one_scale ? 0 : scales.cells.axes[0].stride, zero,
        false, code_type == uint8};
    node.require(x.cells.type != encoding::immediate && x.cells.type != encoding::float64 &&
                     !x.derived.any() && x.factors[0] == 0,
                 onnx_problem::unsupported_type, x.name);
    if (!one_scale) {
        const int own = node.axis(axis, x.shape.count, x.shape.count);
        if (node.require_shape(x.shape.at[own] == scales.shape.at[0])) vary_along(node, x, own);
    }
    if (!node.require()) return {};
    node.require(!x.quantised.given || (!rounded && x.quantised.zero_point == zero &&
                                        same_scales(node.file, x.quantised, coding, volume(scales.shape))));
    x.kind = value::constant;
    x.quantised = coding;
    return x;
}

constexpr value quantize_linear(auto& node) {
    node.attribute.ignore("saturate", "precision"); // They concern other types.
    const std::int64_t named = node.attribute.integer("output_dtype", 0);
    const int type = node.input(2).kind != value::absent ? node.input(2).type
                     : named != 0                        ? saturated(named)
                                                         : uint8;
    node.require_kind(node.input(), true);
    node.require(is_real(node.input().type) && type != int32, onnx_problem::unsupported_type);
    value codes = with_coding(node, node.input(), type, true);
    codes.type = type;
    return codes;
}

constexpr value dequantize_linear(auto& node) {
    const std::int64_t named = node.attribute.integer("output_dtype", 0);
    node.require((named == 0 || named == float32) && node.input().kind != value::label,
                 onnx_problem::unsupported_type);
    value reals = with_coding(node, node.input(), node.input().type, false);
    reals.type = float32;
    return reals;
}

} // namespace foregone::onnx
