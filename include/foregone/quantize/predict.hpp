#pragma once

/// `predict` for int8 models: the same job as for a float one (model/predict.hpp), on the layers of the core.
/// The inputs are encoded before it, and the outputs decoded after. A front in floating point is sliced too.

#include <foregone/math/vector.hpp>
#include <foregone/model/predict.hpp>
#include <foregone/quantize/int8/cost.hpp>
#include <foregone/quantize/int8/integer_model.hpp>
#include <foregone/quantize/int8/model.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

namespace detail {

/// A softmax needs all levels at once. Between slices, only the job's outputs have room for their 32 bits; so
/// it is divisible where it is the last layer, which its 16-bit codes tell.
template <class Layer>
concept parks_levels = Layer::joint && sizeof(typename Layer::code) > 1;

template <class Layer>
concept runs_whole = Layer::joint && !parks_levels<Layer>;

template <class Graph, class Last = typename Graph::template layer_type<Graph::depth - 1>>
using int8_inference =
    inference<Graph, std::int8_t, std::conditional_t<parks_levels<Last>, std::int32_t, typename Last::code>>;

} // namespace detail

template <class Float, class Layer>
struct layer_parts<quantized_layer<Float, Layer>> {
    static constexpr std::size_t count = detail::runs_whole<Layer> ? 1 : detail::int8_parts<Layer>::count;
    static constexpr steps cost = detail::int8_layer_cost<Layer> / steps{count};

    static constexpr void run(const Layer& layer, std::size_t first, std::size_t last, auto output,
                              auto... inputs) {
        if constexpr (detail::runs_whole<Layer>)
            layer.forward(detail::codes_of(inputs...), output.cells);
        else
            layer.forward_part(detail::codes_of(inputs...), output.cells, first, last);
    }
};

template <class Float, class Layer>
    requires has_form<Float, forms::recurrent>
struct layer_parts<quantized_layer<Float, Layer>>
    : recurrent_parts<Layer, Layer::parts, detail::int8_layer_cost<Layer>> {};

template <class Graph, fixed_row Row>
    requires std::same_as<element_of<Row>, std::int8_t>
constexpr detail::int8_inference<Graph> inference_of(const int8_network<Graph>& core, const Row& x) {
    detail::int8_inference<Graph> job{core.layers, {}};
    for (std::size_t i = 0; i < core.inputs; ++i) job.x.cells[i] = x[i];
    return job;
}

template <class Graph, class Output, std::size_t Outputs>
constexpr detail::output_codes<Graph> outputs_from(const int8_network<Graph>& core, const auto& /*x*/,
                                                   vector<Output, Outputs> y) {
    if constexpr (std::is_same_v<Output, std::int32_t>) {
        detail::output_codes<Graph> codes;
        core.template layer<Graph::depth - 1>().activation.apply(y.cells, codes.cells);
        return codes;
    } else {
        return y;
    }
}

namespace detail {

/// The job of a front in floating point, and then that of the core.
template <class Model, class T = typename Model::scalar,
          class Front = inference<typename Model::front::graph, T, T>>
struct inference_behind : Front {
    using core_job = int8_inference<typename Model::network::graph>;
    const Model& model;

    struct state {
        typename Front::state front{};
        struct {
            typename core_job::state core{};
            vector<std::int8_t, Model::network::inputs> codes{};
            bool finite = true;
        } y;
    };

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state& now) { return core_job::done(now.y.core); }

    constexpr void advance(state& now, steps budget) const {
        if (Front::done(now.front))
            return core_job{model.core.layers, now.y.codes}.advance(now.y.core, budget);
        Front::advance(now.front, budget);
        if (Front::done(now.front))
            model.input_codings.encode_features(+now.front.y.cells, now.y.codes, now.y.finite);
    }
};

template <class Model>
constexpr effort effort_of(const inference_behind<Model>& job) {
    return effort_of(static_cast<const typename inference_behind<Model>::inference&>(job)) +
           effort_of(typename inference_behind<Model>::core_job{job.model.core.layers, {}});
}

} // namespace detail

template <quantized_model Model, fixed_row Row>
    requires has_front<Model>
constexpr detail::inference_behind<Model> inference_of(const Model& model, const Row& x) {
    return {inference_of(detail::stored_front<typename Model::front>, x), model};
}

template <class Model, fixed_row Row>
    requires(quantized_model<Model> && !has_front<Model>) ||
            (integer_only_model<Model> && std::integral<element_of<Row>>)
constexpr detail::int8_inference<typename Model::network::graph> inference_of(const Model& model,
                                                                              const Row& x) {
    return inference_of(model.core, model.encode(x));
}

template <quantized_model Model>
constexpr vector<typename Model::scalar, Model::outputs> outputs_from(const Model& model, const auto& x,
                                                                      const auto& y) {
    if constexpr (has_front<Model>)
        return model.decode(outputs_from(model.core, x, y.core.y), y.finite);
    else {
        bool finite = true;
        vector<std::int8_t, Model::network::inputs> codes;
        model.input_codings.encode(&x[0], codes, finite);
        return model.decode(outputs_from(model.core, x, y), finite);
    }
}

template <integer_only_model Model>
constexpr vector<std::int32_t, Model::outputs> outputs_from(const Model& model, const auto& x,
                                                            const auto& y) {
    return model.knows(&x[0]) ? model.decode(outputs_from(model.core, x, y)) : model.refusal();
}

} // namespace foregone
