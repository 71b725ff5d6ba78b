#pragma once

/// Layers that TFLite has no operator for. In float, the last operator of each finds the others behind it,
/// and makes the one layer, which trains and quantises far better than its pieces. Those are then left out,
/// as nothing reads them. In int8 the pieces stay, since each one rounds.

#include <foregone/io/tflite/arithmetic.hpp>
#include <foregone/io/tflite/context.hpp>
#include <foregone/io/tflite/operator_names.hpp>

#include <cstdint>

namespace foregone::tflite {

/// A tensor, and the way back from it. A step that does not fit gives the tensor −1, as do all after it.
template <class Byte>
struct trail {
    context<Byte>* node;
    int tensor;

    /// An input of the operator `name`, if that made this tensor and has no fused activation.
    [[nodiscard]] constexpr trail input(const char* name, int k = 0) const {
        const computed* made = node->graph.find(tensor);
        const bool fits = made && is_named(made->maker.name, name) && k < made->maker.inputs.count &&
                          (is_named(made->maker.name, "MEAN") ||
                           node->file.template field<std::uint8_t>(made->maker.options, 0) == 0);
        return {node, fits ? node->file.element(made->maker.inputs, k) : -1};
    }

    /// The other of two inputs.
    [[nodiscard]] constexpr trail beside(const char* name, trail known) const {
        return input(name, input(name) == known ? 1 : input(name, 1) == known ? 0 : INT32_MAX);
    }

    [[nodiscard]] constexpr trail constant(const char* name) const {
        const trail first = input(name), second = input(name, 1);
        return {node, first.is_constant() ? first.tensor : second.is_constant() ? second.tensor : -1};
    }

    /// What this is the mean of, over the last axis, which it keeps.
    [[nodiscard]] constexpr trail averaged() const {
        const trail x = input("MEAN");
        if (!x.is_signal() || !is_signal()) return {node, -1};
        const integers axes = node->file.integers_of(input("MEAN", 1).info());
        const int rank = x.value().shape.count;
        const bool fits =
            axes.count == 1 && (axes.at[0] == -1 || axes.at[0] == rank - 1) && value().shape.count == rank;
        return {node, fits ? x.tensor : -1};
    }

    [[nodiscard]] constexpr tensor_info info() const { return node->tensor(tensor); }
    [[nodiscard]] constexpr view value() const { return node->graph.find(tensor)->value; }
    [[nodiscard]] constexpr bool is_constant() const { return info().is_constant(); }
    [[nodiscard]] constexpr bool is_number() const { return is_constant() && volume(info().shape) == 1; }
    [[nodiscard]] constexpr bool is_signal() const {
        const computed* made = node->graph.find(tensor);
        return made && made->kind == computed::signal && made->value.coding.scale == 0;
    }

    constexpr bool operator==(const trail& other) const { return tensor >= 0 && tensor == other.tensor; }
};

/// Softplus is log(exp(x) + 1).
template <class Byte>
constexpr view logarithm_of(context<Byte>& node) {
    const trail<Byte> sum{&node, node.input_index(0)}, one = sum.constant("ADD"),
                                                       x = sum.beside("ADD", one).input("EXP");
    if (x.is_signal() && sum.is_signal() && one.is_number() && node.file.number_of(one.info()) == 1)
        return node.build.activate(x.value(), {planned_activation::softplus, 0, 0});
    return activation(node, planned_activation::logarithm);
}

/// Keras normalises a layer as x·s + (β − mean·s), where s = γ / √(variance + ε).
template <class Byte>
constexpr view sum_of(context<Byte>& node) {
    const trail<Byte> scaled{&node, node.input_index(0)}, rest{&node, node.input_index(1)};
    const trail<Byte> x = scaled.input("MUL"), s = scaled.input("MUL", 1), gamma = s.constant("MUL");
    const trail<Byte> spread = s.beside("MUL", gamma).input("RSQRT"), epsilon = spread.constant("ADD");
    const trail<Byte> mean = spread.beside("ADD", epsilon).averaged().beside("SQUARED_DIFFERENCE", x);

    if (mean.averaged() == x && epsilon.is_number() && x.value().shape.last() > 1) {
        const bool subtracts = rest.input("SUB", 1).beside("MUL", s) == mean;
        const trail<Byte> beta = rest.constant(subtracts ? "SUB" : "ADD");
        const double small = importer::as_written(node.file.number_of(epsilon.info()));
        if ((subtracts || rest.beside("ADD", beta).beside("MUL", s).input("NEG") == mean) &&
            beta.is_constant() && small > 0) {
            const int rank = x.value().shape.count;
            view y = node.build.across_axes(x.value(), rank - 1, rank,
                                            {.kind = operation::layer_norm, .factor = small});
            y = node.build.combine(y, operation::multiply, node.file.constant_of(gamma.info()));
            return node.with_fused(
                node.build.combine(y, operation::shift, node.file.constant_of(beta.info())), 0);
        }
    }
    return binary(node, operation::add, operation::shift);
}

} // namespace foregone::tflite
