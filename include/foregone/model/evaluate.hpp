#pragma once

/// Running part of a network on one example.

#include <foregone/math/vector.hpp>
#include <foregone/model/inference.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/network.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// What one layer computed for one example: z, and a = f(z).
template <class T, std::size_t Width>
struct layer_values {
    vector<T, Width> z;
    vector<T, Width> a;

    /// Keeps what an observer is shown.
    template <class When>
    constexpr bool record(When, const auto& row) {
        auto& kept = std::is_same_v<When, before_activation> ? z : a;
        for (std::size_t u = 0; u < Width; ++u) kept.cells[u] = row.cells[u];
        return true;
    }
};

/// One layer on its own.
template <layer Layer, class T = typename Layer::scalar>
[[nodiscard]] constexpr layer_values<T, Layer::outputs> evaluate(const Layer& one,
                                                                 const vector<T, Layer::inputs>& inputs) {
    const vector<T, Layer::inputs> x[] = {inputs};
    vector<T, Layer::outputs> z[1];
    one.forward(x, z, 1);
    vector<T, Layer::outputs> a[] = {z[0]};
    if constexpr (!std::is_same_v<typename Layer::activation, linear>)
        activate<typename Layer::activation, Layer::outputs>(a, a, 1);
    return {z[0], a[0]};
}

/// What layers `First` up to `End` make of signal `First`.
template <std::size_t First, std::size_t End, float_network Model, class T, std::size_t Width>
[[nodiscard]] constexpr vector<T, Model::graph::wires.size(End)>
through_layers(const Model& model, const vector<T, Width>& inputs) {
    if constexpr (First == End) {
        return inputs;
    } else {
        vector<T, Model::graph::wires.size(End)> outputs;
        forward_pass<1, First, End>(model, +inputs.cells, +outputs.cells);
        return outputs;
    }
}

/// The z and a of a network's last layer.
template <float_network Model, class T = typename Model::scalar>
[[nodiscard]] constexpr layer_values<T, Model::outputs>
output_values(const Model& model, const vector<T, Model::inputs>& inputs) {
    layer_values<T, Model::outputs> values;
    forward_pass<1, 0, Model::depth>(model, +inputs.cells, +values.a.cells, 1,
                                     [&](auto index, auto when, const auto& rows, std::size_t) {
                                         return index + 1 < Model::depth || values.record(when, rows[0]);
                                     });
    return values;
}

} // namespace foregone
