#pragma once

/// A relaxation of the channels at one position, repeated at each of the `Positions`. Its `relax` and
/// `relax_change` take a position where others take a unit.

#include <foregone/prove/relax/coefficients.hpp>
#include <foregone/prove/relax/relaxation.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

template <class Relaxation, std::size_t Positions>
struct at_positions {
    static constexpr connectivity connects = connectivity::sparse;
    static constexpr std::size_t channels = Relaxation::outputs;
    static constexpr std::size_t inputs = Positions * channels, outputs = inputs;
    static constexpr steps unit_cost = Relaxation::relax_cost, relax_cost = unit_cost * steps{Positions};
    static constexpr steps substitution_cost =
        (Relaxation::substitution_cost + 20 * steps{channels}) * steps{Positions};

    struct constraints {
        typename Relaxation::constraints at[Positions];
    };

    Relaxation each;
    double norm = each.norm;

    constexpr explicit at_positions(const auto& layer) : each(layer) {}

    static constexpr std::size_t receptive_field(std::size_t span) { return span + channels - 1; }

    static constexpr double norm_within(const constraints& known)
        requires requires { Relaxation::norm_within(known.at[0]); }
    {
        double most = 0;
        for (const auto& position : known.at) most = larger(most, Relaxation::norm_within(position));
        return most;
    }

    constexpr bool relax(std::size_t position, const interval* x, interval* z, constraints& known) const {
        return each.relax(x + position * channels, z + position * channels, known.at[position]);
    }

    constexpr void relax_change(std::size_t position, change kind, const interval* x,
                                const constraints& values, const interval* dx, interval* dz,
                                constraints& known) const {
        const std::size_t start = position * channels;
        each.relax_change(kind, x + start, values.at[position], dx + start, dz + start, known.at[position]);
    }

    constexpr double substitute(const constraints& known, const auto& after, auto& before) const {
        double offset = 0;
        before.set_zero();
        for (std::size_t start = after.first - after.first % channels; start < after.last;
             start += channels) {
            dense_coefficients<channels> own{};
            bool is_zero = true;
            for (std::size_t u = larger(start, after.first); u < start + channels && u < after.last; ++u) {
                own.cells[u - start] = after.cells[u];
                is_zero = is_zero && after.cells[u] == 0;
            }
            if (is_zero) continue;
            dense_coefficients<channels> earlier;
            offset += each.substitute(known.at[start / channels], own, earlier);
            for (std::size_t c = 0; c < channels; ++c) before.add(start + c, earlier.cells[c]);
        }
        return offset;
    }
};

template <class Relaxation, std::size_t Positions>
inline constexpr std::size_t units_at_once<at_positions<Relaxation, Positions>> = Relaxation::outputs;

/// A `Relaxation` of some channels, over a row of this `Width`.
template <class Relaxation, std::size_t Width>
using across = std::conditional_t<Relaxation::outputs == Width, Relaxation,
                                  at_positions<Relaxation, Width / Relaxation::outputs>>;

} // namespace foregone::proving
