#pragma once

#include <foregone/prove/local_row.hpp>
#include <foregone/prove/relax/bounding_lines.hpp>

#include <cstddef>

namespace foregone::proving {

/// `forms::scaling`: z = x·scale + offset, or (x − offset)·scale.
template <class Layer>
struct scaling_relaxation : unitwise_relaxation<Layer::outputs> {
    using scalar = typename Layer::scalar;
    using constraints = typename unitwise_relaxation<Layer::outputs>::constraints;
    static constexpr std::size_t width = Layer::outputs;
    static constexpr steps relax_cost = 110 * width;
    static constexpr bool offset_first = Layer::offset_first;

    const Layer* layer;
    double norm = 0;

    constexpr explicit scaling_relaxation(const Layer& source) : layer(&source) {
        for (std::size_t u = 0; u < width; ++u)
            norm = is_below(ceiling<scalar>, scale(u)) && is_below(ceiling<scalar>, offset(u))
                       ? larger(norm, absolute(scale(u)))
                       : infinity;
    }

    [[nodiscard]] constexpr double scale(std::size_t u) const { return static_cast<double>(layer->scale(u)); }
    [[nodiscard]] constexpr double offset(std::size_t u) const {
        return static_cast<double>(layer->offset(u));
    }

    constexpr bool relax(const interval* x, interval* z, constraints& known) const {
        for (std::size_t u = 0; u < width; ++u) {
            const double shift = offset_first ? offset(u) : 0;
            const double product = scaled({x[u].low - shift, x[u].high - shift}, scale(u)).magnitude();
            const double size = product + (offset_first ? 0 : absolute(offset(u)));
            if (size > ceiling<scalar>) return false;
            const line exact{scale(u), offset_first ? -times(offset(u), scale(u)) : offset(u)};
            known.errors[u] = sum_error<scalar>(1, size);
            known.lines[u] = bounding_lines::padded(exact, exact, x[u], known.errors[u]);
            z[u] = known.lines[u].over(x[u]);
        }
        return true;
    }

    constexpr void relax_change(change kind, const interval* /*x*/, const constraints& values,
                                const interval* dx, interval* dz, constraints& known) const {
        for (std::size_t u = 0; u < width; ++u) {
            known.lines[u] =
                bounding_lines::padded({scale(u), 0}, {scale(u), 0}, dx[u], added_by(kind, values.errors[u]));
            dz[u] = known.lines[u].over(dx[u]);
        }
    }

    /// Rounding is monotonic, so the layer's own results at the ends of a range are the ends of its results.
    constexpr void exact_ranges(const interval* x, interval* z) const {
        local_row<scalar, width> ends[2], results[2];
        for (std::size_t u = 0; u < width; ++u) {
            ends[0].cells[u] = static_cast<scalar>(x[u].low);
            ends[1].cells[u] = static_cast<scalar>(x[u].high);
        }
        for (std::size_t end = 0; end < 2; ++end) run_layer(*layer, ends[end].cells, results[end].cells);
        for (std::size_t u = 0; u < width; ++u)
            z[u] =
                between(static_cast<double>(results[0].cells[u]), static_cast<double>(results[1].cells[u]));
    }
};

} // namespace foregone::proving
