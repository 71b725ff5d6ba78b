#pragma once

/// The loops that one would write by hand, on the same weights, with the C library's functions. The compiler
/// is free to fuse and vectorise them.

#include <foregone/model.hpp>

#include <cmath>
#include <cstddef>
#include <type_traits>

namespace textbook {

namespace fg = foregone;

template <class Layer>
void forward(const Layer& layer, const float* __restrict x, float* __restrict a) {
    using activation = typename Layer::activation;
    const auto& weights = layer.parameters.rows;
    for (std::size_t u = 0; u < Layer::outputs; ++u) {
        float sum = weights[Layer::inputs].cells[u];
        for (std::size_t i = 0; i < Layer::inputs; ++i) sum += x[i] * weights[i].cells[u];
        if constexpr (std::is_same_v<activation, fg::relu>) sum = sum < 0 ? 0 : sum;
        if constexpr (std::is_same_v<activation, fg::tanh>) sum = std::tanh(sum);
        if constexpr (std::is_same_v<activation, fg::sigmoid>) sum = 1 / (1 + std::exp(-sum));
        a[u] = sum;
    }
    if constexpr (std::is_same_v<activation, fg::softmax>) {
        float top = a[0];
        float sum = 0;
        for (std::size_t u = 1; u < Layer::outputs; ++u) top = a[u] > top ? a[u] : top;
        for (std::size_t u = 0; u < Layer::outputs; ++u) sum += a[u] = std::exp(a[u] - top);
        for (std::size_t u = 0; u < Layer::outputs; ++u) a[u] /= sum;
    }
}

template <std::size_t Index = 0, class Net>
void infer(const Net& model, const float* x, float* y) {
    if constexpr (Net::graph::input_shape::rank > 1) {
        return; // There are only loops for dense layers here.
    } else if constexpr (Index + 1 == Net::depth) {
        forward(model.template layer<Index>(), x, y);
    } else {
        float hidden[Net::template layer_type<Index>::outputs];
        forward(model.template layer<Index>(), x, hidden);
        infer<Index + 1>(model, hidden, y);
    }
}

} // namespace textbook
