#pragma once

/// A model behind the calls of a C header: pointers in, and pointers out. A library with such a header is
/// these functions, and C source is checked against them.

#include <foregone/anomaly/detector.hpp>
#include <foregone/io/weights/architecture.hpp>
#include <foregone/io/weights/kinds.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/stream/stream.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// `Model` is a bare model of any kind, and its inputs come as `Input`s.
template <class Model, class Input>
struct c_calls {
    using model_type = Model;
    using input = Input;
    using output = typename Model::input_type;
    using graph = typename weights_format::kind_of<Model>::graph;
    using workspace = typename Model::workspace;
    using live = stream<Model, Input>;

    /// A detector gives its score, and then 1 if that is anomalous.
    static constexpr std::size_t inputs = Model::inputs, outputs = detector_model<Model> ? 2 : Model::outputs;
    static constexpr std::size_t hop_multiple = detail::cutting<Model>::frame_hop;
    static constexpr auto& plan = detail::step_plan_of<graph>;

    static constexpr bool has_codes = detail::around_core<Model>;

    /// The inputs are a sequence, or the first layer takes them for one.
    static constexpr bool has_stream = [] {
        using first = decltype(weights_format::graph_before_core<weights_format::kind_of<Model>>());
        using whole = std::conditional_t<(first::depth > 0), first, graph>;
        using layer = float_layer_of<typename whole::template layer_type<0>>;
        return whole::input_shape::rank > 1 || integer_reading_layer<layer> ||
               requires { typename layer::geometry; };
    }();

    /// Every layer can take a step, and one of them has a state.
    static constexpr bool has_step = [] {
        bool remembers = false;
        for (const step_role role : plan.roles) remembers |= role >= step_role::convolves;
        return remembers && plan.end() == graph::depth && !detector_model<Model> &&
               (float_network<Model> || !has_front<Model>);
    }();

    static void predict(const Model& model, const Input* x, output* y) { copy(model(row<inputs>(x)), y); }

    static void predict(const Model& model, const Input* x, output* y, workspace& room) {
        if constexpr (requires { model(row<inputs>(x), room); } && !float_detector<Model>) {
            copy(model(row<inputs>(x), room), y);
        } else if constexpr (std::is_same_v<Input, output>) { // A float network takes only a `vector` here.
            copy(model(*reinterpret_cast<const vector<Input, inputs>*>(x), room), y);
        } else {
            copy(model(cast<output>(*reinterpret_cast<const vector<Input, inputs>*>(x)), room), y);
        }
    }

    /// −1 if the outputs are not numbers.
    static int classify(const Model& model, const Input* x) {
        if constexpr (detector_model<Model>) {
            return model(row<inputs>(x)).anomalous ? 1 : 0;
        } else if constexpr (integer_only_model<Model>) {
            const std::size_t best = model.classify(row<inputs>(x));
            return best == Model::no_class ? -1 : static_cast<int>(best);
        } else {
            const auto y = model(row<inputs>(x));
            for (const output each : y.cells)
                if (math::is_nan(each)) return -1;
            return static_cast<int>(predicted_class(y));
        }
    }

    static void encode(const Model& model, const Input* x, std::int8_t* codes) {
        copy(model.encode(row<inputs>(x)), codes);
    }

    template <class Code>
    static void predict_codes(const Model& model, const std::int8_t* x, Code* y) {
        model.core(row<graph::wires.inputs>(x), *reinterpret_cast<vector<Code, outputs>*>(y));
    }

    template <class Code>
    static void decode(const Model& model, const Code* codes, output* y) {
        copy(model.decode(*reinterpret_cast<const vector<Code, outputs>*>(codes)), y);
    }

    static void step(const Model& model, auto& state, const Input* x, output* y) {
        copy(model.step(state, row<plan.frames[0]>(x)), y);
    }

    /// C knows a hop only at run time, so it is checked here and not by the compiler.
    static live start(const Model& model, int samples, bool& valid) {
        detail::checked_hop<hop_multiple> every{hop{hop_multiple}};
        valid = samples > 0 && static_cast<std::size_t>(samples) % hop_multiple == 0;
        if (valid) every.samples = static_cast<std::size_t>(samples);
        return live{model, every};
    }

    static bool push(live& samples, const Input* x, output* y) {
        const auto answer = samples.push(row<live::channels>(x));
        if (answer) copy(*answer, y);
        return answer.has_value();
    }

private:
    template <std::size_t Length, class Value>
    static detail::fixed_view<Value, Length> row(const Value* x) {
        return {{x}};
    }

    template <class T, std::size_t Length>
    static void copy(const vector<T, Length>& from, T* to) {
        for (std::size_t i = 0; i < Length; ++i) to[i] = from.cells[i];
    }

    static void copy(const anomaly_verdict<output>& verdict, output* y) {
        y[0] = verdict.score;
        y[1] = verdict.anomalous ? 1 : 0;
    }
};

} // namespace foregone
