#pragma once

/// Two models with every kind of integer layer, and a digest of their outputs on a stream of inputs.

#include "../../convolution.hpp"
#include "../synthetic.hpp"

#include <foregone/quantize.hpp>

#include <cstddef>
#include <cstdint>

namespace probe {

namespace fg = foregone;

using net = fg::network<fg::input<5>, fg::standardise, fg::dense<6, fg::relu>, fg::dense<4, fg::tanh>,
                        fg::rescale<fg::relu>, fg::dense<3, fg::softmax>>;
inline constexpr auto model = synthetic::model<net>();
inline constexpr auto data = synthetic::rows<16, net::inputs>();
inline constexpr auto quantized = fg::quantize<model, data>();

using graph_net =
    fg::network<fg::input<5>,
                fg::concatenate<fg::max_pool<2>,
                                fg::sequence<convolution<2, fg::relu, 2>, fg::max_pool<2>, fg::dense<5>>>,
                fg::residual<fg::dense<7, fg::relu>>>;
inline constexpr auto graph_model = synthetic::model<graph_net>();
inline constexpr auto quantized_graph = fg::quantize<graph_model, data>();

/// A job. A third of the input values lie outside the calibrated range.
struct digesting {
    std::size_t count;

    struct state {
        std::size_t done = 0;
        std::uint32_t random = 1;
        std::uint32_t digest = 0;
    };

    static constexpr state start() { return {}; }
    [[nodiscard]] constexpr bool done(const state& now) const { return now.done == count; }

    constexpr void advance(state& now, fg::steps budget) const {
        for (; budget > 0 && !done(now); budget -= 3000, ++now.done) {
            float x[net::inputs];
            for (float& value : x)
                value = static_cast<float>(
                            static_cast<std::int32_t>(now.random = now.random * 1664525 + 1013904223)) *
                        0x1.8p-31F;
            const auto digest = [&](const auto& outputs) {
                for (const float y : outputs.cells)
                    now.digest =
                        (now.digest ^ now.digest >> 15) * 16777619 + __builtin_bit_cast(std::uint32_t, y);
            };
            digest(quantized(x));
            if (now.done % 8 == 0) digest(quantized_graph(x));
        }
    }
};

inline constexpr digesting few{20};
inline constexpr digesting thousands{2000};

} // namespace probe
