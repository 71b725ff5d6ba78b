#pragma once

/// A layer norm that is written out, as it must be before opset 17. It is found in the way of idioms.hpp.
///   PyTorch   (x − mean) / deviation, and then a scale and a bias like any others
///   Keras     x·gain + (bias − mean·gain), where gain = scale / deviation
/// In both, deviation = √(mean((x − mean)²) + ε).

#include <foregone/io/onnx/operators/idioms.hpp>
#include <foregone/io/onnx/operators/reductions.hpp>

namespace foregone::onnx {

/// Each test that holds notes what it has found.
template <class Byte>
struct layer_norm_parts : history<Byte> {
    const value* x = nullptr;
    const value* scale = &this->graph.values[0];
    const value* bias = scale;
    unsigned axes = 0;
    double epsilon = 0;

    using history<Byte>::input, history<Byte>::is, history<Byte>::same, history<Byte>::joins;

    [[nodiscard]] constexpr bool averages(const value& y) const {
        return (is(y, "ReduceMean") || is(y, "GlobalAveragePool")) && y.shape.count == x->shape.count &&
               y.origin.axes == axes;
    }
    [[nodiscard]] constexpr bool is_mean(const value& y) const { return averages(y) && same(input(y), *x); }
    [[nodiscard]] constexpr bool is_centred(const value& y) const {
        return is(y, "Sub") && same(input(y), *x) && is_mean(input(y, 1));
    }

    constexpr bool is_deviation(auto& node, const value& y) {
        return is(y, "Sqrt") && joins(input(y), "Add", [&](const value& variance, const value& small) {
                   const value& square = input(variance);
                   axes = variance.origin.axes;
                   epsilon = this->is_number(small) ? this->number(small) : 0;
                   return epsilon > 0 && averages(variance) && is_centred(input(square)) &&
                          (is(square, "Pow") ? exponent_of(node, input(square, 1)) == 2
                                             : is(square, "Mul") && is_centred(input(square, 1)));
               });
    }

    constexpr bool is_inverse(auto& node, const value& y) {
        if (is(y, "Div"))
            return this->is_number(input(y)) && this->number(input(y)) == 1 &&
                   is_deviation(node, input(y, 1));
        return is(y, "Reciprocal") && is_deviation(node, input(y));
    }

    constexpr bool is_gain(auto& node, const value& y) {
        scale = &this->graph.values[0];
        return is_inverse(node, y) || joins(y, "Mul", [&](const value& inverse, const value& k) {
                   scale = &k;
                   return k.kind == value::constant && is_inverse(node, inverse);
               });
    }

    /// bias − mean·gain, or −mean·gain with or without a bias.
    constexpr bool is_offset(const value& y, const value& gain) {
        const auto is_product = [&](const value& term, bool negated) {
            return joins(term, "Mul", [&](const value& mean, const value& other) {
                return same(other, gain) &&
                       (negated ? is(mean, "Neg") && is_mean(input(mean)) : is_mean(mean));
            });
        };
        const auto is_bias = [&](const value& k) {
            return k.kind == value::constant && (bias = &k) != nullptr;
        };
        return is_product(y, true) || (is(y, "Sub") && is_product(input(y, 1), false) && is_bias(input(y))) ||
               joins(y, "Add",
                     [&](const value& term, const value& k) { return is_product(term, true) && is_bias(k); });
    }

    constexpr bool is_whole(auto& node, const value& y) {
        const auto starts = [&](const value& centred) {
            return (x = &input(centred))->kind == value::signal;
        };
        if (is(y, "Div")) return starts(input(y)) && is_deviation(node, input(y, 1)) && is_centred(input(y));
        return joins(y, "Mul",
                     [&](const value& centred, const value& gain) {
                         return starts(centred) && is_gain(node, gain) && is_centred(centred);
                     }) ||
               joins(y, "Add", [&](const value& product, const value& offset) {
                   return joins(product, "Mul", [&](const value& signal, const value& gain) {
                       x = &signal;
                       return signal.kind == value::signal && is_gain(node, gain) && is_offset(offset, gain);
                   });
               });
    }
};

/// Or else an absent value.
template <class Byte>
constexpr value written_out_layer_norm(context<Byte>& node, const value& y) {
    layer_norm_parts<Byte> parts{{node.graph}};
    if (!parts.is_whole(node, y) || !(parts.x->shape == y.shape) || parts.axes == 0) return {};
    const int first = __builtin_ctz(parts.axes), end = first + __builtin_popcount(parts.axes);
    if (parts.axes >> end != 0) return {};
    return affine(node, normalised(node, *parts.x, first, end, parts.epsilon), *parts.scale, *parts.bias);
}

} // namespace foregone::onnx
