#pragma once

/// The forward pass with everything kept.

#include <foregone/math/vector.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/model/network.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/transform.hpp>

#include <cstddef>
#include <utility>

namespace foregone {

namespace detail {

struct room_for_values {
    template <class Layer>
    constexpr layer_values<typename Layer::scalar, Layer::outputs> operator()(const Layer& /*each*/) const {
        return {};
    }
};

} // namespace detail

/// The values of every layer for one example. Layers are numbered as in the model.
template <float_network Network>
struct forward_trace {
    decltype(boost::hana::transform(std::declval<Network>().layers, detail::room_for_values{})) layers{};

    template <std::size_t Number>
    [[nodiscard]] constexpr const auto& written_layer() const {
        return layer<index_of_written<typename Network::graph, Number>()>();
    }
    template <std::size_t Index>
    [[nodiscard]] constexpr const auto& layer() const {
        return boost::hana::at_c<Index>(layers);
    }
    [[nodiscard]] constexpr const auto& output() const { return layer<Network::depth - 1>().a; }
};

/// A trace is the ordinary forward pass, with an observer that copies what it is shown.
template <float_network Model>
[[nodiscard]] constexpr forward_trace<network_of<Model>>
trace(const Model& model, const vector<typename Model::scalar, Model::inputs>& inputs) {
    forward_trace<network_of<Model>> kept;
    const auto copy = [&](auto index, auto when, const auto& rows, std::size_t /*count*/) {
        return boost::hana::at_c<index>(kept.layers).record(when, rows[0]);
    };
    vector<typename Model::scalar, Model::outputs> outputs;
    forward_pass<1, 0, Model::depth>(model, +inputs.cells, +outputs.cells, 1, copy);
    return kept;
}

} // namespace foregone
