#pragma once

/// Two lines that hold one unit's output between them, and the relaxations that are made of such.

#include <foregone/prove/interval.hpp>
#include <foregone/prove/relax/relaxation.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone::proving {

struct line {
    double slope;
    double offset;

    [[nodiscard]] constexpr double at(double z) const { return times(slope, z) + offset; }
};

struct bounding_lines {
    /// The line below, then the one above: a negative coefficient turns the second into a lower bound.
    line sides[2];

    /// Moves the lines apart by `error`, and by what the prover may lose in using them on `z`.
    [[nodiscard]] static constexpr bounding_lines padded(line below, line above, interval z, double error) {
        const double slope = larger(absolute(below.slope), absolute(above.slope));
        error +=
            own_slack(times(slope, z.magnitude()) + absolute(below.offset) + absolute(above.offset) + error);
        return {{{below.slope, below.offset - error}, {above.slope, above.offset + error}}};
    }

    [[nodiscard]] static constexpr bounding_lines constant(interval output) {
        const interval ends = widened(output, own_slack(output.magnitude()));
        return {{{0, ends.low}, {0, ends.high}}};
    }

    /// Around s·z for every s in `slopes`. Where z changes sign, that is a bow tie, closed by two chords.
    [[nodiscard]] static constexpr bounding_lines of_product(interval slopes, interval z, double error) {
        const interval left = scaled(slopes, z.low);
        const interval right = scaled(slopes, z.high);
        const auto chord = [&](double from, double to) {
            const double rise = z.width() > tiny ? (to - from) / z.width() : 0;
            return slopes.nearest_to(rise);
        };
        const double below = chord(left.low, right.low);
        const double above = chord(left.high, right.high);
        return padded({below, smaller(left.low - times(below, z.low), right.low - times(below, z.high))},
                      {above, larger(left.high - times(above, z.low), right.high - times(above, z.high))}, z,
                      error + own_slack(hull(left, right).magnitude()));
    }

    [[nodiscard]] constexpr interval over(interval z) const {
        return {smaller(sides[0].at(z.low), sides[0].at(z.high)),
                larger(sides[1].at(z.low), sides[1].at(z.high))};
    }
};

/// What a `dual_bound` can do with a unit: mix two pairs of lines, and `cut` its range if it is unstable.
struct line_choices {
    bounding_lines usual;
    bounding_lines other;
    bool is_unstable = false;
    double cut = 0;
    line halves[2]{}; ///< The function's chords below and above the cut, which only guide the search.

    /// About how far the function is from the nearer line of one side.
    [[nodiscard]] constexpr double gap_at(double z, bool is_above) const {
        const double value = halves[z > cut].at(z);
        const double one = usual.sides[is_above].at(z) - value, another = other.sides[is_above].at(z) - value;
        return larger<double>(0, is_above ? smaller(one, another) : -larger(one, another));
    }
    [[nodiscard]] constexpr double widest_gap() const {
        return usual.sides[1].at(cut) - usual.sides[0].at(cut);
    }
};

template <std::size_t Width>
struct unitwise_relaxation {
    static constexpr connectivity connects = connectivity::unitwise;
    static constexpr std::size_t inputs = Width, outputs = Width;
    static constexpr steps substitution_cost = 4 * Width;

    struct constraints {
        bounding_lines lines[Width];
        double errors[Width]; ///< of the code, against the real function
    };

    static constexpr double substitute(const constraints& known, auto& coefficients) {
        double offset = 0;
        for (std::size_t u = coefficients.first; u < coefficients.last; ++u) {
            const double coefficient = coefficients.cells[u];
            const line side = known.lines[u].sides[coefficient < 0]; // a copy has a shorter path
            offset += FOREGONE_UNFUSED(coefficient * side.offset);
            coefficients.cells[u] = FOREGONE_UNFUSED(coefficient * side.slope);
        }
        return offset;
    }
};

} // namespace foregone::proving
