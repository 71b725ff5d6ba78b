#pragma once

/// Synthetic models and data for the int8 tests and benchmarks.

#include <foregone/data/dataset.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace synthetic {

/// Inputs drawn evenly from [−1, 1].
template <std::size_t Rows, std::size_t Inputs>
constexpr foregone::dataset<double, Rows, Inputs, 1> rows(std::uint64_t seed = 1) {
    foregone::dataset<double, Rows, Inputs, 1> data{};
    foregone::random_source random{{seed}};
    for (auto& row : data.rows)
        for (double& x : row.inputs) x = random.uniform(-1.0, 1.0);
    return data;
}

/// Random weights, and in place of a dense layer's zero biases, random ones.
template <class Net>
constexpr Net model(std::uint64_t seed = 1) {
    using scalar = typename Net::scalar;
    Net net = Net::random({seed});
    foregone::random_source random{{seed + 1000}};
    const auto disturb = [&]<class Layer>(Layer& layer) {
        if constexpr (foregone::trainable_layer<Layer>)
            for (scalar& bias : layer.parameters.rows[layer.parameters.row_count - 1])
                bias = random.uniform(scalar(-0.3), scalar(0.3));
    };
    boost::hana::unpack(net.layers, [&](auto&... layers) { (disturb(layers), ...); });
    return net;
}

/// Draws the parameters of a network of dense layers in slices, with He's variance.
template <class Net>
struct drawing {
    struct state {
        Net net{};
        std::size_t rows_done = 0;
        std::uint32_t bits = 1;
        bool finished = false;
    };

    static constexpr state start() { return {}; }
    static constexpr bool done(const state& now) { return now.finished; }

    static constexpr void advance(state& now, foregone::steps budget) {
        std::size_t index = 0;
        std::uint32_t bits = now.bits;
        const auto draw = [&]<class Layer>(Layer& layer) {
            const float scale = foregone::math::sqrt(6.F / Layer::inputs) / 32768;
            for (auto& row : layer.parameters.rows) {
                if (index++ < now.rows_done || budget <= 0) continue;
                for (float& cell : row.cells)
                    cell = scale * static_cast<float>(
                                       static_cast<std::int32_t>(bits = bits * 1664525 + 1013904223) >> 16);
                budget -= 6 * foregone::steps{Layer::outputs};
                ++now.rows_done;
            }
        };
        boost::hana::unpack(now.net.layers, [&](auto&... layers) { (draw(layers), ...); });
        now.bits = bits;
        now.finished = now.rows_done == index;
    }
};

template <class Net>
inline constexpr drawing<Net> drawing_of{};

/// A model with more weights than one constant expression can draw.
template <class Net>
inline constexpr Net large_model = foregone::run_sliced<drawing_of<Net>>.net;

} // namespace synthetic
