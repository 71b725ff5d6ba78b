#pragma once

/// The documented arithmetic of an int8 network as plain loops over unpacked weights: what the kernels are
/// tested and timed against.

#include <foregone/quantize.hpp>

#include <boost/hana/transform.hpp>

#include <cstddef>
#include <cstdint>

namespace textbook {

template <class Layer>
struct layer {
    const Layer& source;
    std::int8_t weights[Layer::outputs][Layer::inputs]{};

    constexpr explicit layer(const Layer& packed) : source(packed) {
        for (std::size_t u = 0; u < Layer::outputs; ++u)
            for (std::size_t i = 0; i < Layer::inputs; ++i)
                weights[u][i] = static_cast<std::int8_t>(packed.weight(i, u));
    }

    [[nodiscard]] constexpr auto operator()(const foregone::vector<std::int8_t, Layer::inputs>& x) const {
        foregone::vector<typename Layer::code, Layer::outputs> y;
        [[maybe_unused]] std::int32_t levels[Layer::outputs];
        for (std::size_t u = 0; u < Layer::outputs; ++u) {
            std::int32_t sum = 0;
            for (std::size_t i = 0; i < Layer::inputs; ++i) sum += weights[u][i] * x.cells[i];
            if constexpr (Layer::joint)
                levels[u] = source.level(u, sum);
            else
                y.cells[u] = source.activation(source.level(u, sum));
        }
        if constexpr (Layer::joint) source.activation.apply(levels, y.cells);
        return y;
    }
};

/// For a chain of dense layers.
template <class Input, class... Nodes>
struct network {
    boost::hana::basic_tuple<layer<typename Nodes::layer>...> layers;

    constexpr explicit network(const foregone::int8_network<foregone::graph<Input, Nodes...>>& core)
        : layers(boost::hana::transform(core.layers,
                                        []<class Layer>(const Layer& each) { return layer<Layer>{each}; })) {}

    template <std::size_t Index = 0>
    [[nodiscard]] constexpr auto operator()(const auto& x) const {
        if constexpr (Index + 1 == sizeof...(Nodes))
            return boost::hana::at_c<Index>(layers)(x);
        else
            return operator()<Index + 1>(boost::hana::at_c<Index>(layers)(x));
    }
};

} // namespace textbook
