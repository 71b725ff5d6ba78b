#pragma once

#include <foregone/layers/scaling.hpp>
#include <foregone/prove/relax/bounding_lines.hpp>

#include <cstddef>

namespace foregone::proving {

/// `standardise` or `rescale`, without its activation.
template <class Layer>
struct scaling_stage : unitwise_stage<Layer::outputs> {
    using scalar = typename Layer::scalar;
    using relaxation = typename unitwise_stage<Layer::outputs>::relaxation;
    static constexpr std::size_t width = Layer::outputs;
    static constexpr std::size_t relax_cost = 110 * width;
    static constexpr bool offset_first = Layer::order == scaling_order::offset_first;

    const Layer* layer;
    double gain = 0;

    constexpr explicit scaling_stage(const Layer& source) : layer(&source) {
        for (std::size_t u = 0; u < width; ++u)
            gain = is_below(ceiling<scalar>, scale(u)) && is_below(ceiling<scalar>, offset(u))
                       ? larger(gain, absolute(scale(u)))
                       : infinity;
    }

    [[nodiscard]] constexpr double scale(std::size_t u) const {
        return static_cast<double>(layer->scale()[u]);
    }
    [[nodiscard]] constexpr double offset(std::size_t u) const {
        return static_cast<double>(layer->offset()[u]);
    }

    constexpr bool relax(const interval* x, interval* z, relaxation& relaxed, bool sharp) const {
        for (std::size_t u = 0; u < width; ++u) {
            const double shift = offset_first ? offset(u) : 0;
            const double product = scaled({x[u].low - shift, x[u].high - shift}, scale(u)).magnitude();
            const double size = product + (offset_first ? 0 : absolute(offset(u)));
            if (size > ceiling<scalar>) return false;
            const line exact{scale(u), offset_first ? -times(offset(u), scale(u)) : offset(u)};
            relaxed.errors[u] = sum_error<scalar>(1, size);
            relaxed.bands[u] = band::padded(exact, exact, x[u], relaxed.errors[u]);
            z[u] = relaxed.bands[u].over(x[u]);
        }
        if (sharp) run_ends(x, z);
        return true;
    }

    constexpr void relax_change(const interval* /*x*/, const relaxation& values, const interval* dx,
                                interval* dz, relaxation& relaxed, bool rounded) const {
        for (std::size_t u = 0; u < width; ++u) {
            relaxed.bands[u] =
                band::padded({scale(u), 0}, {scale(u), 0}, dx[u], rounded ? values.errors[u] : 0);
            dz[u] = relaxed.bands[u].over(dx[u]);
        }
    }

private:
    /// Rounding is monotonic, so the layer's own results at the ends of a range are the ends of its results.
    constexpr void run_ends(const interval* x, interval* z) const {
        vector<scalar, width> ends[2];
        vector<scalar, width> results[2];
        for (std::size_t u = 0; u < width; ++u) {
            ends[0].cells[u] = static_cast<scalar>(x[u].low);
            ends[1].cells[u] = static_cast<scalar>(x[u].high);
        }
        layer->forward(ends, results, 2);
        for (std::size_t u = 0; u < width; ++u)
            z[u] =
                between(static_cast<double>(results[0].cells[u]), static_cast<double>(results[1].cells[u]));
    }
};

} // namespace foregone::proving
