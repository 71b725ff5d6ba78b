#pragma once

/// Proved bounds against outputs. Every other probe is a corner of its box, where bounds are tightest.

#include <foregone/conformance/samples.hpp>
#include <foregone/conformance/status.hpp>
#include <foregone/prove/questions.hpp>

#include <cstddef>
#include <initializer_list>

namespace foregone::detail {

/// Bounds that are merely wide would pass the probes. So those of a float model over a tiny box may be at
/// most 128 times as wide as the box.
template <class Model>
conformance_status check_bounds(const Model& model) {
    constexpr double tiny = 0x1p-16, widest_for_tiny = 128 * 2 * tiny;
    random_source random{seed{9}};
    for (const double radius : {double{1}, 0x1p-2, 0x1p-5, tiny}) {
        const auto centre = sample_rows<double, 1, Model::inputs>(seed{random.bits()})[0];
        const auto proved = bounds(model, around(centre, radius), budget{4});
        for (std::size_t probe = 0; probe < 200; ++probe) {
            auto x = centre;
            for (double& input : x)
                input += probe % 2 == 0         ? random.uniform(-radius, radius)
                         : random.below(2) == 0 ? -radius
                                                : radius;
            const auto y = cast<double>(model(x));
            for (std::size_t u = 0; u < Model::outputs; ++u)
                if (!proved[u].contains(y[u]))
                    return {conformance_problem::outside_bounds, y[u], proved[u].nearest_to(y[u])};
        }
        if (float_network<Model> && radius == tiny)
            for (const interval range : proved.ranges)
                if (!(range.width() <= widest_for_tiny))
                    return {conformance_problem::loose_bounds, range.width(), widest_for_tiny};
    }
    return {};
}

} // namespace foregone::detail
