#pragma once

/// A float model as an ONNX file, for viewers such as Netron and for other runtimes. Its input `x` and its
/// output `y` have the model's shapes, channels last, behind an open batch.

#include <foregone/host/activations.hpp>
#include <foregone/host/layers.hpp>
#include <foregone/host/onnx/graph.hpp>
#include <foregone/host/onnx/layers.hpp>
#include <foregone/host/onnx/views.hpp>
#include <foregone/host/write_file.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace foregone {

FOREGONE_MISTAKE(not_in_onnx,
                 "write_onnx has no operator for this layer or its activation; if it is one_hot or a "
                 "signal feature, write without_front(model)");

} // namespace foregone

namespace foregone::host {

namespace to_onnx {

/// Of a built-in activation, by its name.
template <class T>
string activated(graph_writer& graph, const string& z, const string& name,
                 const std::vector<double>& settings) {
    const std::map<string, const char*> plain{{"relu", "Relu"},         {"sigmoid", "Sigmoid"},
                                              {"tanh", "Tanh"},         {"gelu", "Gelu"},
                                              {"softplus", "Softplus"}, {"hard_swish", "HardSwish"},
                                              {"softmax", "Softmax"},   {"log_softmax", "LogSoftmax"},
                                              {"square_root", "Sqrt"},  {"reciprocal", "Reciprocal"},
                                              {"exponential", "Exp"},   {"logarithm", "Log"}};
    const auto number = [&](const char* what, double value) {
        return graph.constant(what, {}, [=](std::size_t) { return static_cast<T>(value); });
    };
    if (plain.contains(name)) return graph.node(plain.at(name), {z});
    if (name == "leaky_relu" || name == "elu")
        return graph.node(name == "elu" ? "Elu" : "LeakyRelu", {z}, attribute("alpha", settings[0]));
    if (name == "hard_sigmoid")
        return graph.node("HardSigmoid", {z},
                          attribute("alpha", settings[0]) + attribute("beta", settings[1]));
    if (name == "clip")
        return graph.node("Clip", {z, number("low", settings[0]), number("high", settings[1])});
    if (name == "gelu_tanh") return graph.node("Gelu", {z}, attribute("approximate", "tanh"));
    if (name == "silu") return graph.node("Mul", {z, graph.node("Sigmoid", {z})});
    return name == "linear" ? z : graph.node("Pow", {z, number("exponent", name == "square" ? 2 : -0.5)});
}

template <class Layer>
concept layer_in_onnx =
    !derived_layer<Layer> && detail::is_built_in<typename Layer::activation> &&
    requires(const site& at, const Layer& layer) { to_onnx::nodes_of(typename Layer::form{}, at, layer); };

template <layer_in_onnx Layer, class Activation = typename Layer::activation>
tensor output_of(const site& at, const Layer& layer) {
    tensor y = to_onnx::nodes_of(typename Layer::form{}, at, layer);
    if constexpr (joint_activation<Activation>) {
        constexpr std::int64_t width = detail::joint_width<Activation>(Layer::outputs);
        const integers sizes = at.sizes.back() == width ? at.sizes : integers{Layer::outputs / width, width};
        y = {at.graph.last(y, sizes), sizes};
    }
    y.name = activated<typename Layer::scalar>(at.graph, y.name, Activation::name,
                                               detail::settings_of<Activation>());
    return y;
}

template <class Input, class... Nodes>
constexpr auto mistake_in(graph<Input, Nodes...> /*layers*/) {
    return foregone::error<first_mistake_of<
        unless<layer_in_onnx<typename Nodes::layer>, not_in_onnx<typename Nodes::layer>>...>>;
}

/// The output `label`, in the way of scikit-learn's exporter.
void add_label(graph_writer& graph, const spelled_classes auto& classes) {
    string names;
    for (std::size_t label = 0; label < classes.size(); ++label) names += field(6, string(classes[label]));
    graph.layer = "label";
    const string best = graph.node("ArgMax", {"y"}, attribute("axis", 1));
    const string all = graph.constant("classes", {static_cast<std::int64_t>(classes.size())}, text, names);
    graph.rename(graph.reshaped(graph.node("ArrayFeatureExtractor", {all, best}, field(7, "ai.onnx.ml")), {}),
                 "label");
    graph.port(12, "label", text, {});
}

} // namespace to_onnx

/// The bytes of the file.
template <float_network Model>
[[nodiscard]] std::string onnx_of(const Model& model) {
    using namespace to_onnx;
    using flat = typename Model::graph;
    if constexpr (constexpr auto mistake = mistake_in(flat{}); a_mistake<decltype(mistake)>) refuse(mistake);
    constexpr data_type type = type_of<typename Model::scalar>;
    const integers output_sizes = sizes_of<typename flat::template signal_shape<flat::depth>>();
    graph_writer graph;
    std::vector<tensor> signals{{"x", sizes_of<typename flat::input_shape>()}};
    detail::for_each_node<flat>(
        model.layers, [&]<class Node, class Layer>(Node, std::size_t index, const Layer& layer) {
            const wire& reads = Node::connections;
            graph.layer = "layer_" + std::to_string(index + 1);
            if constexpr (layer_in_onnx<Layer>)
                signals.push_back(output_of({graph, signals[reads.from[0]], signals[reads.from[1]],
                                             sizes_of<typename Node::output_shape>()},
                                            layer));
        });
    graph.rename(graph.last(signals.back(), output_sizes), "y");
    graph.port(11, "x", type, signals[0].sizes);
    graph.port(12, "y", type, output_sizes);
    if constexpr (const auto& classes = classes_of(model); spelled_classes<classes_type<Model>>)
        if (output_sizes == integers{static_cast<std::int64_t>(classes.size())}) add_label(graph, classes);

    constexpr int format_version = 9, operator_set = 20; // the first with Gelu
    return field(1, format_version) + field(2, "foregone") +
           field(7, graph.fields_so_far + field(2, "model")) + field(8, field(2, operator_set)) +
           field(8, field(1, "ai.onnx.ml") + field(2, 1));
}

template <float_network Model>
void write_onnx(const Model& model, const file_name& path) {
    detail::ensure_made(model, path);
    write_file(onnx_of(model), path);
}

} // namespace foregone::host
