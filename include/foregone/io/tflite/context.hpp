#pragma once

/// What an operator has to work with: its tensors, its options, and the plan to which it adds.

#include <foregone/io/import/builder.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/tflite/tensors.hpp>

#include <cstdint>

namespace foregone::tflite {

using importer::operation;
using importer::planned_activation;
using importer::view;

struct operator_info {
    importer::span name; ///< In `operator_names`.
    vector_at inputs, outputs;
    table_at options;
};

/// What an operator has made of a tensor.
struct computed {
    enum kinds {
        signal,    ///< `value`
        shapeless, ///< `value` as one row, since the file does not tell its shape
        in_blocks, ///< the image `value`, which SPACE_TO_BATCH_ND has cut into blocks of `block` positions
        constant,  ///< another name for tensor `source`
        index,     ///< the place of the largest element of tensor `source`, which is `value`
    } kind{};

    view value{};
    int source{};
    int block[2]{};
    int tensor{};
    operator_info maker{};
};

/// The graph as far as some operator.
template <class Byte>
struct symbolic_run {
    model_file<Byte> file;
    importer::plan model{};
    computed made[importer::plan::capacity]{};
    int made_count{};

    [[nodiscard]] constexpr const computed* find(int tensor) const {
        for (int i = tensor < 0 ? 0 : made_count; i-- > 0;)
            if (made[i].tensor == tensor) return &made[i];
        return nullptr;
    }
};

template <class Byte>
struct context : operator_info {
    symbolic_run<Byte>& graph;
    model_file<Byte>& file;
    importer::builder build;

    constexpr bool require(bool condition) {
        return file.require(condition, tflite_problem::unsupported_operands);
    }

    /// A field of the operator's own table of options.
    template <class Number = std::int32_t>
    constexpr Number option(int id, Number otherwise = {}) {
        return file.template field<Number>(options, id, otherwise);
    }

    constexpr tensor_info tensor(int index) {
        const computed* made = graph.find(index);
        return file.tensor(made && made->kind == computed::constant ? made->source : index);
    }

    constexpr int input_index(int k) { return k < inputs.count ? file.element(inputs, k) : -1; }
    constexpr tensor_info input(int k) { return tensor(input_index(k)); }
    constexpr tensor_info output(int k = 0) { return file.tensor(file.element(outputs, k)); }

    constexpr bool is_signal(int k) { return !input(k).is_constant(); }

    /// An input that is a signal, or else of the kind that is `also` welcome.
    constexpr computed operand(int k, computed::kinds also) {
        const computed* made = graph.find(input_index(k));
        if (made && (made->kind == computed::signal || made->kind == also)) return *made;
        file.require_of(input(k), false,
                        made && made->kind == computed::shapeless ? tflite_problem::shape_mismatch
                                                                  : tflite_problem::unsupported_operands);
        return {};
    }

    constexpr view signal(int k = 0) { return operand(k, computed::signal).value; }

    /// An axis as a position from the front.
    constexpr int axis(int given, int rank) {
        return build.agree(given >= -rank && given < rank) ? given + (given < 0 ? rank : 0) : 0;
    }

    /// The `ActivationFunctionType` in an option.
    constexpr view with_fused(const view& x, int id) {
        constexpr planned_activation fused[] = {{},
                                                {planned_activation::clip, 0, importer::open_end},
                                                {planned_activation::clip, -1, 1},
                                                {planned_activation::clip, 0, 6},
                                                {planned_activation::tanh, 0, 0}};
        const auto kind = option<std::uint8_t>(id);
        return require(kind < 5) && kind != 0 ? build.activate(x, fused[kind]) : x;
    }

    constexpr void define(const tensor_info& own, computed next) {
        next.tensor = own.index;
        next.maker = *this;
        if (file.require(graph.made_count < importer::plan::capacity, tflite_problem::too_large))
            graph.made[graph.made_count++] = next;
    }

    /// To the coding of output `k`, if that holds codes.
    constexpr view rounded(const view& value, int k = 0) {
        const tensor_info own = output(k);
        return own.holds_codes() ? build.quantise(value, file.coding_of(own)) : value;
    }

    /// Makes a value output `k`, with that tensor's coding and shape.
    constexpr void give(computed next, int k = 0) {
        const tensor_info own = output(k);
        file.require_of(own, own.type == float32 || own.holds_codes(), tflite_problem::unsupported_type);
        if (next.kind != computed::in_blocks) fit_shape(next, own);
        next.value = rounded(next.value, k);
        define(own, next);
    }

    constexpr void give(const view& value, int k = 0) { give({computed::signal, value}, k); }

    /// Hands on what the builder has met, unless the file has shown a problem.
    constexpr void finish() {
        const auto problem = importer::translated<tflite_problem>({{}, build.problem}).problem;
        file.require(problem == tflite_problem::none, problem);
    }

private:
    /// A file has a 1 for each size that depends on the batch's. If there is one such, the others tell it.
    constexpr void fit_shape(computed& next, const tensor_info& own) {
        integers shape = own.shape;
        const int cells = volume(next.value.shape);
        next.kind = computed::signal;
        if (volume(shape) != cells && build.is_shape(shape)) {
            const integers signature = file.signature_of(own);
            int open = 0;
            for (int d = 0; d < signature.count && d < shape.count; ++d)
                if (signature.at[d] < 0 && open++ == 0) shape.at[d] *= cells / volume(shape);
            if (open > 1) next.kind = computed::shapeless, shape = {1, {cells}};
        }
        next.value = build.reshape(next.value, shape);
    }
};

} // namespace foregone::tflite
