#pragma once

/// One inference as a `job`, since a large model, or even one of its layers, is more than a constant
/// expression.
///
/// The state is the arena, and a bookmark. Each slice walks the graph from its start, passes over the layers
/// that are finished, and takes the next one on from its first unfinished part.

#include <foregone/graph/executor.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/inference.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/support/stages.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// How a layer runs in `count` parts, each of which takes about `cost`. Another kind of layer specialises
/// this.
template <class Layer>
struct layer_parts {
    static constexpr std::size_t count = 1;
    static constexpr steps cost = detail::layer_cost<Layer>;

    static constexpr void run(const Layer& layer, std::size_t /*first*/, std::size_t /*last*/, auto output,
                              auto... inputs) {
        detail::forward_operation<1>{}(layer_index<0>{}, layer, output, inputs...);
    }
};

/// A part is one output, or as few as the layer allows. An activation that needs them all follows the last.
template <divisible_layer Layer>
struct layer_parts<Layer> {
    static constexpr std::size_t size = outputs_per_part<Layer>, count = Layer::outputs / size;
    static constexpr steps cost = detail::layer_cost<Layer> / steps{count} + 1;

    static constexpr void run(const Layer& layer, std::size_t first, std::size_t last, auto output,
                              auto input) {
        using activation = typename Layer::activation;
        const auto z = detail::rows_of<1>(output, 1);
        layer.forward_part(detail::rows_of<1>(input, 1).rows[0], z.rows[0], first * size, last * size);
        if constexpr (elementwise_activation<activation>)
            for (std::size_t u = first * size; u < last * size; ++u)
                output.cells[u] = activation::value(output.cells[u]);
        else if (last == count)
            activate<activation, Layer::outputs>(z.rows, z.rows, 1);
    }
};

/// A part of a recurrent layer is one position. Its state is `carried` from each slice to the next.
template <class Layer, std::size_t Length, steps Cost>
struct recurrent_parts {
    using carried = typename Layer::state;
    static constexpr std::size_t count = Length;
    static constexpr steps cost = Cost / steps{Length} + 1;

    static constexpr void run(const Layer& layer, carried& memory, std::size_t first, std::size_t last,
                              auto output, auto input, auto... first_state) {
        if constexpr (sizeof...(first_state) > 0)
            for (std::size_t s = 0; first == 0 && s < Layer::second_inputs; ++s)
                memory.cells[s] = (first_state.cells[s], ...);
        layer.run_between(memory, input.cells, output.cells, first, last);
    }
};

template <class Layer>
    requires has_form<Layer, forms::recurrent>
struct layer_parts<Layer> : recurrent_parts<Layer, Layer::input_shape::positions, detail::layer_cost<Layer>> {
};

namespace detail {

template <class Layer>
concept carries_state = requires { typename layer_parts<Layer>::carried; };

template <class Layer>
struct carried_by : std::type_identity<char> {};
template <carries_state Layer>
struct carried_by<Layer> : std::type_identity<typename layer_parts<Layer>::carried> {};

/// A state for each layer; or nothing, in a graph that needs none.
template <class Input, class... Nodes>
auto carried_states(graph<Input, Nodes...>) {
    if constexpr ((carries_state<typename Nodes::layer> || ...))
        return boost::hana::basic_tuple<typename carried_by<typename Nodes::layer>::type...>{};
    else
        return char{};
}

} // namespace detail

/// The job that takes `x` through the layers of a float or an int8 network.
template <class Graph, class Cell, class Output>
struct inference {
    const typename Graph::layers& layers;
    vector<Cell, Graph::wires.inputs> x;

    struct state {
        Cell scratch[executor<Graph>::scratch_extent]{};
        vector<Output, Graph::wires.size(Graph::depth)> y{};
        decltype(detail::carried_states(Graph{})) carried{};
        std::size_t layer = 0, part = 0;
    };

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state& now) { return now.layer == Graph::depth; }

    constexpr void advance(state& now, const steps allowed) const {
        steps budget = allowed;
        const auto resume = [&]<class Layer>(auto index, const Layer& layer, auto... signals) {
            using parts = layer_parts<Layer>;
            if (index < now.layer) return true;
            if (budget < parts::cost && budget < allowed) return false;
            const auto left = static_cast<steps>(parts::count - now.part);
            const steps taken = detail::clamped(budget / parts::cost, steps{1}, left);
            const std::size_t last = now.part + static_cast<std::size_t>(taken);
            if constexpr (detail::carries_state<Layer>)
                parts::run(layer, boost::hana::at_c<index>(now.carried), now.part, last, signals...);
            else
                parts::run(layer, now.part, last, signals...);
            budget -= taken * parts::cost;
            now.part = taken == left ? 0 : last;
            now.layer += taken == left ? 1 : 0;
            return taken == left;
        };
        executor<Graph>::run(layers, +x.cells, +now.scratch, +now.y.cells, resume);
    }
};

/// The job for a model and a row of its inputs, and the model's outputs from that job's `y`. Every kind of
/// model overloads these two.
template <float_network Model, fixed_row Row, class T = typename Model::scalar>
constexpr inference<typename Model::graph, T, T> inference_of(const Model& model, const Row& x) {
    inference<typename Model::graph, T, T> job{model.layers, {}};
    for (std::size_t i = 0; i < Model::inputs; ++i) job.x.cells[i] = static_cast<T>(x[i]);
    return job;
}

template <float_network Model, class Outputs>
constexpr Outputs outputs_from(const Model& /*model*/, const auto& /*x*/, const Outputs& y) {
    return y;
}

FOREGONE_MISTAKE(cannot_predict, "predict takes a model, and then one constexpr row of its inputs");
FOREGONE_MISTAKE(layer_too_large,
                 "this layer is more than a compiler evaluates at once; give it a forward_part");

namespace detail {

template <const auto& Model, const auto& X>
inline constexpr auto inference_job = inference_of(Model, X);

template <class Input, class... Nodes, class Cell, class Output>
constexpr effort effort_of(const inference<graph<Input, Nodes...>, Cell, Output>& /*job*/) {
    constexpr steps all =
        ((layer_parts<typename Nodes::layer>::cost * steps{layer_parts<typename Nodes::layer>::count}) + ...);
    return effort::of(all, bytes_per_step<Cell>);
}

template <class Input, class... Nodes, class Cell, class Output>
constexpr auto oversized_layer(const inference<graph<Input, Nodes...>, Cell, Output>& /*job*/) {
    return error<first_mistake_of<unless<(layer_parts<typename Nodes::layer>::cost <= most_steps_for_a_row),
                                         layer_too_large<typename Nodes::layer>>...>>;
}

template <const auto& Model, const auto& X, bool Staged>
constexpr auto prediction_mistake() {
    using model = std::remove_cvref_t<decltype(Model)>;
    using row = std::remove_cvref_t<decltype(X)>;
    if constexpr (a_mistake<decltype(argument_mistake<Model>())>) {
        return argument_mistake<Model>();
    } else if constexpr (a_mistake<decltype(argument_mistake<X>())> || ill_formed<model>) {
        return std::conditional_t<ill_formed<model>, const refused*, decltype(argument_mistake<X>())>{};
    } else if constexpr (!requires { inference_of(Model, X); }) {
        return error<cannot_predict<model, row>>;
    } else if constexpr (!std::is_void_v<typename row_mistake<row, model>::type>) {
        return error<typename row_mistake<row, model>::type>;
    } else if constexpr (length_of<row> != model::inputs) {
        return error<wrong_number_of_inputs<expected_count<model::inputs>, given_count<length_of<row>>>>;
    } else {
        constexpr auto& job = inference_job<Model, X>;
        constexpr effort all = effort_of(job);
        constexpr std::size_t state_bytes = sizeof job.start();
        constexpr std::size_t megabytes =
            all.megabytes(state_bytes / sizeof job.x[0], Staged ? all : effort{});
        if constexpr (megabytes > memory_limit_megabytes)
            return memory_error<megabytes>;
        else
            return oversized_layer(job);
    }
}

template <const auto& Model, const auto& X, bool Staged>
constexpr auto prediction() {
    if constexpr (constexpr auto mistake = prediction_mistake<Model, X, Staged>();
                  a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return outputs_from(Model, X, run_sliced<inference_job<Model, X>>.y);
}

template <std::size_t Stage, const auto& Model, const auto& X>
constexpr bool prediction_stage() {
    if constexpr (!a_mistake<decltype(prediction_mistake<Model, X, true>())>)
        run_stage<inference_job<Model, X>, effort_of(inference_job<Model, X>).in_steps(), Stage>();
    return true;
}

} // namespace detail

/// `Model(X)`, worked out by the compiler in slices.
template <const auto& Model, const auto& X>
[[nodiscard]] constexpr auto predict() {
    return detail::prediction<Model, X, false>();
}

/// In round brackets it is just the call.
template <class Model, fixed_row Row>
[[nodiscard]] constexpr auto predict(const Model& model, const Row& x) {
    return model(x);
}

} // namespace foregone

/// `FOREGONE_PREDICT(y, model, x);` is `constexpr auto y = predict<model, x>();` in flat memory on g++. It
/// belongs at namespace scope.
#define FOREGONE_PREDICT(name, ...)                                                                          \
    FOREGONE_IN_STAGES(name, ::foregone::detail::prediction_stage, __VA_ARGS__)                              \
    constexpr auto name = ::foregone::detail::prediction<__VA_ARGS__, true>()
