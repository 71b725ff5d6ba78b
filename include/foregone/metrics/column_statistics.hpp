#pragma once

/// The mean and the variance of each column, gathered row by row.

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/vector.hpp>

#include <cstddef>

namespace foregone {

/// Sums are taken from the first row's values, so that a large offset cancels before anything is squared.
template <std::size_t Width>
struct column_statistics {
    double origin[Width]{};
    double sum[Width]{};
    double squares[Width]{};
    std::size_t rows = 0;

    template <class S>
    constexpr void add(const vector<S, Width>& row) {
        if (rows++ == 0)
            for (std::size_t c = 0; c < Width; ++c) origin[c] = static_cast<double>(row.cells[c]);
        for (std::size_t c = 0; c < Width; ++c)
            if (const double away = static_cast<double>(row.cells[c]) - origin[c]; away != 0) {
                sum[c] += away;
                squares[c] += FOREGONE_UNFUSED(away * away);
            }
    }

    [[nodiscard]] constexpr double mean(std::size_t c) const {
        return origin[c] + sum[c] / static_cast<double>(rows);
    }

    [[nodiscard]] constexpr double variance(std::size_t c) const {
        const auto count = static_cast<double>(rows);
        const double spread = (squares[c] - sum[c] * sum[c] / count) / count;
        return spread > 0 ? spread : 0;
    }

    /// The standard deviation of values of type `S`, or zero if they differ by rounding alone. In a `float`
    /// that is the last bit. A `double` has bits to spare for the arithmetic that made it, and is given five.
    template <class S>
    [[nodiscard]] constexpr double deviation(std::size_t c) const {
        constexpr double noise =
            static_cast<double>(kernels::float_format<S>::epsilon) * (sizeof(S) == 4 ? 0.5 : 16);
        const double found = math::sqrt(variance(c));
        return found > noise * math::magnitude(mean(c)) ? found : 0;
    }

    /// The same for the `Channels` of a shaped row, each over all of its positions.
    template <std::size_t Channels>
    [[nodiscard]] constexpr column_statistics<Channels> by_channel() const {
        column_statistics<Channels> all{.rows = rows * (Width / Channels)};
        for (std::size_t c = 0; c < Width; ++c) {
            if (c < Channels) all.origin[c] = origin[c];
            const double apart = origin[c] - all.origin[c % Channels];
            const double moved = FOREGONE_UNFUSED(apart * static_cast<double>(rows));
            all.sum[c % Channels] += sum[c] + moved;
            all.squares[c % Channels] +=
                squares[c] + FOREGONE_UNFUSED(apart * (FOREGONE_UNFUSED(2 * sum[c]) + moved));
        }
        return all;
    }
};

} // namespace foregone
