#pragma once

/// Drawing a network's first weights, as a job that can be cut into slices.

#include <foregone/math/random.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::detail {

/// It can stop inside a layer that offers `initialise_row`, and otherwise between layers.
template <class Network>
struct initialisation {
    static constexpr steps steps_per_weight = 16;

    seed from;

    struct state {
        Network model;
        random_source source;
        std::size_t layer = 0;
        std::size_t row = 0;
    };

    [[nodiscard]] constexpr state start() const { return {Network{}, random_source{from}}; }
    [[nodiscard]] static constexpr bool done(const state& now) { return now.layer == Network::depth; }

    static constexpr void advance(state& now, steps budget) {
        for_each_index<Network::depth>([&](auto index) {
            using Layer = typename Network::template layer_type<index>;
            using parameters = parameters_of<Layer>;
            [[maybe_unused]] Layer& each = now.model.template layer<index>();
            constexpr steps row_cost = steps_per_weight * steps{parameters::column_count};
            if (index != now.layer || budget <= 0) return;
            if constexpr (requires { each.initialise_row(now.source, now.row); }) {
                for (; now.row < parameters::row_count && budget > 0; budget -= row_cost)
                    each.initialise_row(now.source, now.row++);
                if (now.row < parameters::row_count) return;
            } else if constexpr (trainable_layer<Layer>) {
                each.initialise(now.source);
                budget -= row_cost * steps{parameters::row_count};
            }
            ++now.layer;
            now.row = 0;
        });
    }
};

template <class Network, seed Start>
inline constexpr initialisation<Network> initialisation_of{Start};

} // namespace foregone::detail
