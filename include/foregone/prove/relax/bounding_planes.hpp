#pragma once

/// Two planes that hold a value between them, as a function of two others.

#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/prove/relax/terms.hpp>

#include <cstddef>

namespace foregone::proving {

struct bounding_planes {
    /// The plane below, then the one above, as in `bounding_lines`.
    struct plane {
        double slopes[2];
        double offset;
    } sides[2];
    std::size_t sources[2];
    bool is_unstable = false; ///< Back-substitution may narrow the range.
    double error = 0;         ///< of the code, against the real function

    /// The line below is in one source, and the line above in the other.
    [[nodiscard]] static constexpr bounding_planes of(const bounding_lines& lines, std::size_t below,
                                                      std::size_t above) {
        return {{{{lines.sides[0].slope, 0}, lines.sides[0].offset},
                 {{0, lines.sides[1].slope}, lines.sides[1].offset}},
                {below, above}};
    }

    /// Within `gap` of a·first + b·second + offset.
    [[nodiscard]] static constexpr bounding_planes parallel(double a, std::size_t first, double b,
                                                            std::size_t second, double offset, double gap) {
        return {{{{a, b}, offset - gap}, {{a, b}, offset + gap}}, {first, second}};
    }

    /// Adds the value's `coefficient` to those of its sources, and gives the offset.
    constexpr double substitute(double coefficient, auto& before) const {
        const plane& side = sides[coefficient < 0];
        if (side.slopes[0] != 0) before.add(sources[0], FOREGONE_UNFUSED(coefficient * side.slopes[0]));
        if (side.slopes[1] != 0) before.add(sources[1], FOREGONE_UNFUSED(coefficient * side.slopes[1]));
        return FOREGONE_UNFUSED(coefficient * side.offset);
    }
};

/// The relaxations that are made of such.
template <class Layer, std::size_t Terms = Layer::terms>
struct planar_relaxation : sparse_relaxation<Layer, Terms> {
    struct constraints {
        bounding_planes units[Layer::outputs];
    };

    static constexpr double substitute(const constraints& known, const auto& after, auto& before) {
        double offset = 0;
        before.set_zero();
        for (std::size_t u = after.first; u < after.last; ++u)
            if (after.cells[u] != 0) offset += known.units[u].substitute(after.cells[u], before);
        return offset;
    }
};

} // namespace foregone::proving
