#pragma once

/// A view is a slice of the input, cut into one axis for each of its strides from the longest down. Those are
/// then put in their order and repeated. A view whose axes overlap is a list of places.

#include <foregone/host/onnx/graph.hpp>
#include <foregone/layers/slice.hpp>
#include <foregone/model/forms.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace foregone::host::to_onnx {

template <class T, class Shape, class View, class Activation>
tensor nodes_of(forms::weighted_sums, const site& at,
                const strided_copy_layer<T, Shape, View, Activation>& layer) {
    std::vector<std::size_t> axes(at.sizes.size());
    std::iota(axes.begin(), axes.end(), 0);
    const auto stride = [&](std::size_t axis) -> std::int64_t {
        return at.sizes[axis] > 1 ? View::strides[axis] : 0;
    };
    std::ranges::stable_sort(axes, [&](std::size_t one, std::size_t other) {
        return std::abs(stride(one)) > std::abs(stride(other));
    });

    integers cut, starts, ends, steps, order(axes.size() + 2), moving = at.sizes;
    std::int64_t unit = Shape::size;
    bool fits = true;
    for (std::size_t k = 0; k <= axes.size(); ++k) { // The last holds what is left.
        const std::int64_t own = k < axes.size() ? stride(axes[k]) : 1, next = std::gcd(own, unit);
        const std::int64_t count = k == axes.size() ? 1 : own == 0 ? moving[axes[k]] = 1 : at.sizes[axes[k]];
        cut.push_back(unit / next);
        starts.push_back(static_cast<std::int64_t>(View::source(0)) % unit / next);
        steps.push_back(own == 0 ? 1 : own / next);
        const std::int64_t last = starts[k] + (count - 1) * steps[k];
        ends.push_back(steps[k] > 0 ? last + 1 : last > 0 ? last - 1 : -cut[k] - 1);
        order[1 + (k < axes.size() ? axes[k] : k)] = static_cast<std::int64_t>(k + 1);
        fits = fits && last >= 0 && last < cut[k];
        unit = next;
    }
    graph_writer& graph = at.graph;
    if (!fits) {
        const string places = graph.constant(
            "places", at.sizes, [&](std::size_t u) { return static_cast<std::int64_t>(layer.source(u, 0)); });
        return {graph.node("Gather", {graph.last(at.a, {Shape::size}), places}, attribute("axis", 1)),
                at.sizes};
    }
    integers sliced = order;
    std::ranges::sort(sliced);
    string y = graph.node(
        "Slice", {graph.last(at.a, cut), graph.list("starts", starts), graph.list("ends", ends),
                  graph.list("axes", {sliced.begin() + 1, sliced.end()}), graph.list("steps", steps)});
    y = graph.reshaped(order == sliced ? y : graph.transposed(y, order), moving);
    return {moving == at.sizes ? y : graph.node("Expand", {y, graph.list("shape", joined({1}, at.sizes))}),
            at.sizes};
}

} // namespace foregone::host::to_onnx
