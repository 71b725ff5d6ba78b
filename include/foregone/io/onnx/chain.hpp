#pragma once

/// A graph boiled down to a chain of primitive operations, and how those group into layers.

#include <foregone/io/onnx/status.hpp>
#include <foregone/io/onnx/value.hpp>

#include <cstddef>

namespace foregone::onnx {

/// One of the library's activations, as a value. `relu` is a clip from 0 with an open end.
struct curve {
    enum kinds { linear, clip, leaky_relu, elu, sigmoid, tanh, softmax, log_softmax, other } kind;
    double first, second; ///< Its template arguments.

    friend constexpr bool operator==(const curve&, const curve&) = default;
};

/// The size of a clip's open end: the largest float, which any scalar type and any later arithmetic can hold.
inline constexpr double open_end = 0x1.fffffep127;

/// What happens to the value x in column c. The column's constant is k = operand[c / repeat % count].
struct operation {
    enum kinds {
        add,       ///< x + factor·k
        multiply,  ///< x·factor·k, or x·factor if there is no operand
        divide,    ///< x / k
        normalise, ///< x / √(k + factor)
        split,     ///< −x/2 in column 0 and x/2 in column 1, whose softmax is 1 − sigmoid(x), sigmoid(x)
        product,   ///< Σᵢ xᵢ·operand[i·input_step + c·unit_step]
        activate,
    } kind;
    reals operand;
    int repeat;
    double factor;
    int units, input_step, unit_step;
    curve activation;
    fault place; ///< What to report if the operand turns out to be bad.
};

/// A layer, as the operations that are folded into it. Those from `first` to `product` act on a dense layer's
/// inputs, and the rest, up to `last`, on its units.
struct layer_plan {
    enum kinds { dense, standardise, rescale, other } kind;
    int inputs, units;
    curve activation;
    int first, product, last;
};

/// A message that lists a classifier's labels, and the numbers of the fields that may hold them.
struct label_list {
    span message;
    int text_field, number_field;
    int raw_size; ///< The bytes of each number in a tensor's `raw_data`.
};

/// All that is known of a model before its weights are read.
struct plan {
    static constexpr int capacity = 8 * layer_limit;

    int inputs;
    bool doubles;
    operation operations[capacity];
    int length;
    layer_plan layers[layer_limit];
    int depth;
    label_list labels;
};

/// Groups a plan's operations into layers. Shifts and scales are folded into the dense layer before them, or
/// else into the one after. The exceptions are offsets at either end of the network: raw inputs and outputs
/// can be far larger than their spread, and only a layer of their own keeps their last digits.
template <class File>
class grouping {
public:
    constexpr grouping(File& source, plan& target) : file(source), model(target), width(target.inputs) {}

    constexpr void run() {
        while (next < model.length && !file.failed()) {
            const int end = end_of_columnwise(next);
            if (is(end, operation::product)) {
                if (!seen_dense && has_offset(next, end)) add_scaling(end);
                add_dense(end);
            } else {
                while (next < end) add_scaling(end);
                if (next < model.length) add_activation(model.operations[next++].activation);
            }
        }
        if (model.depth == 0) add_scaling(next);
    }

private:
    File& file;
    plan& model;
    int width;
    int next = 0;
    bool seen_dense = false;
    std::size_t parameters = 0;

    [[nodiscard]] constexpr bool is(int at, operation::kinds kind) const {
        return at < model.length && model.operations[at].kind == kind;
    }

    [[nodiscard]] constexpr int end_of_columnwise(int at) const {
        while (at < model.length && model.operations[at].kind < operation::product) ++at;
        return at;
    }

    [[nodiscard]] constexpr int next_offset(int at, int end) const {
        while (at < end && !is(at, operation::add)) ++at;
        return at;
    }

    [[nodiscard]] constexpr bool has_offset(int at, int end) const { return next_offset(at, end) < end; }

    constexpr void add(layer_plan::kinds kind, int units, int product, int last) {
        parameters += static_cast<std::size_t>(kind == layer_plan::dense ? (width + 1) * units : 2 * units);
        if (file.require(model.depth < layer_limit && parameters <= parameter_limit, onnx_problem::too_large))
            model.layers[model.depth++] = {kind, width, units, {}, next, product, last};
        width = units;
        next = last;
    }

    constexpr void add_dense(int product) {
        int last = end_of_columnwise(product + 1);
        const int after_bias = next_offset(product + 1, last) + 1;
        if (last == model.length && has_offset(after_bias, last)) last = after_bias;
        add(layer_plan::dense, model.operations[product].units, product, last);
        seen_dense = true;
    }

    /// Takes one offset, and the scales on one side of it, so that the arithmetic stays the file's own.
    constexpr void add_scaling(int end) {
        const int offset = next_offset(next, end);
        const int after_scales = offset < end ? next_offset(offset + 1, end) : end;
        const bool on_raw_inputs = !seen_dense && !is(after_scales, operation::activate);
        if (offset == next && offset < end && (after_scales > offset + 1 || on_raw_inputs))
            add(layer_plan::standardise, width, next - 1, after_scales);
        else
            add(layer_plan::rescale, width, next - 1, offset < end ? offset + 1 : end);
    }

    constexpr void add_activation(const curve& activation) {
        layer_plan* top = model.depth > 0 ? &model.layers[model.depth - 1] : nullptr;
        if (top && top->activation.kind == curve::clip && activation.kind == curve::clip) {
            const auto held = [&](double x) {
                return x < activation.first    ? activation.first
                       : x > activation.second ? activation.second
                                               : x;
            };
            top->activation = {curve::clip, held(top->activation.first), held(top->activation.second)};
            return;
        }
        if (!top || top->kind == layer_plan::standardise || top->activation.kind != curve::linear)
            add_scaling(next);
        model.layers[model.depth - 1].activation = activation;
    }
};

} // namespace foregone::onnx
