#pragma once

/// Where a stream cuts a model. What lies before the *cut* is worked out once, as the samples come; what lies
/// behind it, for each window.
///
///     samples → [a framing layer] → [layers that step] → the cut signal → the rest
///
/// The layers that step are causal convolutions and those that see one position. A recurrent layer is not
/// among them: it starts anew in each window, as it did in training.

#include <foregone/graph/executor.hpp>
#include <foregone/graph/window.hpp>
#include <foregone/model/front.hpp>
#include <foregone/model/network.hpp>
#include <foregone/model/stepping.hpp>
#include <foregone/quantize/int8/integer_model.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/stream/classified.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::detail {

/// The outputs of a float network, from its signal `Cut`, which may be those already.
template <std::size_t Cut, float_network Net, class T>
constexpr vector<T, Net::outputs> outputs_behind(const Net& net, const T* x) {
    vector<T, Net::outputs> y;
    if constexpr (Cut < Net::depth)
        forward_pass<1, Cut, Net::depth>(net, x, +y.cells);
    else
        for (std::size_t u = 0; u < Net::outputs; ++u) y.cells[u] = x[u];
    return y;
}

/// The graph of a model that sees the samples first, and the way from one of its signals to the model's
/// outputs. A model of which only the shape of its input is known is not cut.
template <class Model>
struct first_graph {
    using graph = foregone::graph<shape<Model::inputs>>;
};

template <float_network Model>
struct first_graph<Model> {
    using graph = typename Model::graph;
    using cell = typename Model::scalar;

    static constexpr const auto& layers(const Model& model) { return model.layers; }

    template <std::size_t Cut>
    static constexpr vector<cell, Model::outputs> finish(const Model& model, const cell* x, bool /*finite*/) {
        return outputs_behind<Cut>(model, x);
    }
};

template <class Model>
concept around_core = quantized_model<Model> || integer_only_model<Model>;

template <around_core Model>
    requires(!has_front<Model>)
struct first_graph<Model> {
    using graph = typename Model::network::graph;
    using cell = std::int8_t;

    static constexpr const auto& layers(const Model& model) { return model.core.layers; }

    static constexpr cell encode(const Model& model, auto value, std::size_t channel,
                                 [[maybe_unused]] bool& finite) {
        if constexpr (quantized_model<Model>)
            return model.input_codings[channel].encode(value, finite);
        else
            return model.input_codings[channel].encode(value);
    }

    template <std::size_t Cut>
    static constexpr auto finish(const Model& model, const cell* x, [[maybe_unused]] bool finite) {
        using walk = executor<graph, 1, Cut>;
        alignas(4) cell scratch[walk::scratch_extent];
        output_codes<graph> y;
        walk::run(layers(model), x, +scratch, +y.cells, int8_operation<graph>{});
        if constexpr (quantized_model<Model>)
            return model.decode(y, finite);
        else
            return classified_outputs(model, y);
    }
};

template <integer_only_model Model>
    requires has_front<Model>
struct first_graph<Model> {
    using graph = foregone::graph<typename front_of<Model>::graph::input_shape>;
};

/// A detector compares with the samples themselves.
template <class Model>
    requires requires { typename Model::autoencoder_type; }
struct first_graph<Model> {
    using graph = foregone::graph<typename first_graph<typename Model::autoencoder_type>::graph::input_shape>;
};

/// The front of an int8 model is in float, and has no parameters.
template <quantized_model Model>
    requires has_front<Model>
struct first_graph<Model> {
    using front = front_of<Model>;
    using graph = typename front::graph;
    using cell = typename front::scalar;
    static constexpr bool is_front = true;

    static constexpr const auto& layers(const Model& /*model*/) { return stored_front<front>.layers; }

    template <std::size_t Cut>
    static constexpr auto finish(const Model& model, const cell* x, bool finite) {
        const auto features = outputs_behind<Cut>(stored_front<front>, x);
        vector<std::int8_t, front::outputs> codes;
        model.input_codings.encode_features(+features.cells, codes, finite);
        return model.decode(model.core(codes), finite);
    }
};

template <class Graph>
concept starts_with_framing = Graph::depth > 0 && framing_layer<typename Graph::template layer_type<0>>&&
                                                          Graph::wires.last_cut(1) == 1;

template <class Model>
struct cutting : first_graph<Model> {
    using typename first_graph<Model>::graph;
    using sample_shape = with_positions<typename graph::input_shape>;
    static constexpr std::size_t channels =
        sample_shape::rank == 2 ? sample_shape::channels : sample_shape::size / sample_shape::sizes[0];
    static constexpr std::size_t length = sample_shape::size / channels;

    /// The signal from which layers step, and the cells of one of its frames.
    static constexpr std::size_t first = starts_with_framing<graph> ? 1 : 0;
    static constexpr std::size_t frame = [] {
        if constexpr (first > 0) return graph::template signal_shape<first>::channels;
        return channels;
    }();

    /// The samples from one of those frames to the next.
    static constexpr std::size_t frame_hop = [] {
        if constexpr (first > 0) return std::size_t{graph::template layer_type<0>::frame_hop};
        return std::size_t{1};
    }();

    /// The latest signal that no connection skips, if stepping up to it saves work. The last layer of a whole
    /// model is left to give its outputs.
    static constexpr std::size_t cut = [] {
        if constexpr (graph::depth == 0) {
            return std::size_t{0};
        } else {
            constexpr auto& plan = step_plan_of<graph, first, frame>;
            std::size_t end = first;
            while (end + (requires { first_graph<Model>::is_front; } ? 0 : 1) < graph::depth &&
                   plan.roles[end] >= step_role::positionwise && plan.roles[end] <= step_role::convolves)
                ++end;
            end = graph::wires.last_cut(end);
            while (end > first && plan.edges[end] >= plan.lengths[end]) end = graph::wires.last_cut(end - 1);
            bool saves_work = first > 0;
            for (std::size_t layer = first; layer < end; ++layer)
                saves_work |= plan.roles[layer] == step_role::convolves;
            return saves_work ? end : 0;
        }
    }();
};

} // namespace foregone::detail
