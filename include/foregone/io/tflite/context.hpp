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

/// The graph as far as some operator.
template <class Byte>
struct symbolic_run {
    model_file<Byte> file;
    importer::plan model{};

    /// What an operator has made of a tensor: a view of a signal, or another name for a constant.
    struct computed {
        int tensor;
        int constant; ///< −1 for a view.
        view value;
    } made[importer::plan::capacity]{};
    int made_count{};

    [[nodiscard]] constexpr const computed* find(int tensor) const {
        for (int i = made_count; i-- > 0;)
            if (made[i].tensor == tensor) return &made[i];
        return nullptr;
    }

    constexpr void define(const computed& next) {
        if (file.require(made_count < importer::plan::capacity, tflite_problem::too_large))
            made[made_count++] = next;
    }
};

template <class Byte>
struct context {
    symbolic_run<Byte>& graph;
    model_file<Byte>& file;
    importer::builder build;
    vector_at inputs, outputs;
    table_at options;

    constexpr bool require(bool condition) {
        return file.require(condition, tflite_problem::unsupported_operands);
    }

    /// A field of the operator's own table of options.
    template <class Number = std::int32_t>
    constexpr Number option(int id, Number otherwise = {}) {
        return file.template field<Number>(options, id, otherwise);
    }

    constexpr tensor_info input(int k) {
        const int index = k < inputs.count ? file.element(inputs, k) : -1;
        const auto* made = graph.find(index);
        return file.tensor(made && made->constant >= 0 ? made->constant : index);
    }

    constexpr tensor_info output(int k = 0) { return file.tensor(file.element(outputs, k)); }

    constexpr bool is_signal(int k) { return !input(k).is_constant(); }

    constexpr view signal(int k = 0) {
        const tensor_info own = input(k);
        const auto* made = graph.find(own.index);
        return file.require_of(own, made != nullptr && made->constant < 0,
                               tflite_problem::unsupported_operands)
                   ? made->value
                   : view{};
    }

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

    /// Gives a value the shape and the coding of a tensor, and that tensor's number.
    constexpr void define(const tensor_info& tensor, view value) {
        file.require_of(tensor, tensor.type == float32 || tensor.holds_codes(),
                        tflite_problem::unsupported_type);
        value = build.reshape(value, tensor.shape);
        if (tensor.holds_codes() && !file.failed()) value = build.quantise(value, file.coding_of(tensor));
        graph.define({tensor.index, -1, value});
    }

    constexpr void give(const view& value, int k = 0) { define(output(k), value); }

    /// Hands on what the builder has met, which was before anything that the file shows later.
    constexpr void finish() {
        const auto problem = importer::translated<tflite_problem>({{}, build.problem}).problem;
        file.require(problem == tflite_problem::none, problem);
    }
};

} // namespace foregone::tflite
