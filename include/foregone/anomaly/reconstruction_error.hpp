#pragma once

/// The score of a row x whose reconstruction is y: the mean over the columns of ((x − y) / spread)². It is
/// written once in floating point and once in integers.

#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/scales.hpp>
#include <foregone/quantize/int8/fixed_point.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace foregone {

template <class T>
struct anomaly_verdict {
    T score{};
    bool anomalous = true;

    friend constexpr bool operator==(const anomaly_verdict&, const anomaly_verdict&) = default;
};

/// A column that is further off counts as this many spreads, so that no score overflows.
inline constexpr int most_spreads = 256;

/// Until it has a threshold, every row is anomalous.
template <class T, std::size_t Columns>
struct reconstruction_error {
    vector<T, Columns> spreads{};
    T threshold = -1;
    T false_alarm_rate = 0; ///< that the threshold was chosen for

    /// NaN is anomalous.
    [[nodiscard]] constexpr anomaly_verdict<T> operator()(const auto* x, const vector<T, Columns>& y) const {
        T sum = 0;
        for (std::size_t c = 0; c < Columns; ++c) {
            const T miss = math::magnitude(static_cast<T>(x[c]) - y.cells[c]);
            const T off = miss / most_spreads >= spreads.cells[c] ? most_spreads : miss / spreads.cells[c];
            sum = FOREGONE_UNFLUSHED(sum + FOREGONE_UNFUSED(off * off));
        }
        const T score = sum / static_cast<T>(Columns);
        return {score, math::is_nan(score) || score > threshold};
    }

    friend constexpr bool operator==(const reconstruction_error&, const reconstruction_error&) = default;
};

/// Multiplies by a factor that is fixed beforehand, and saturates: min(value >> shift, most)·gain / 2³¹.
struct saturating_gain {
    std::uint32_t most = 0, gain = 0;
    std::uint8_t shift = 0;

    [[nodiscard]] constexpr std::uint32_t operator()(std::uint64_t value) const {
        const auto kept = detail::smaller<std::uint64_t>(value >> (shift % 64), most);
        return static_cast<std::uint32_t>((kept * gain + (1U << 30)) >> 31);
    }

    /// For values up to `largest`, which is from 2³⁰ to 2⁶³, and times `factor` below 2³¹.
    [[nodiscard]] static constexpr saturating_gain of(double factor, double largest) {
        saturating_gain made;
        for (; largest >= 0x1p31; largest /= 2, factor *= 2) ++made.shift;
        made.most = static_cast<std::uint32_t>(largest);
        made.gain = static_cast<std::uint32_t>(factor * 0x1p31);
        return made;
    }

    friend constexpr bool operator==(const saturating_gain&, const saturating_gain&) = default;
};

/// Each column's gain also divides by √Columns, so the sum of squares is the mean, and nothing is divided.
/// With 20 binary places in each term, that sum is at most (2⁸·2²⁰)².
template <std::size_t Columns>
struct integer_reconstruction_error {
    static constexpr double term_unit = 0x1p20, sum_unit = term_unit * term_unit;

    saturating_gain gains[Columns]{};
    saturating_gain to_score{};
    std::int64_t threshold = -1; ///< in the units of the sum, so the verdict does not wait for the rounding

    /// `y(c)` is a reconstructed reading, as `scaled_coding::exact` gives it.
    [[nodiscard]] constexpr anomaly_verdict<std::int32_t> operator()(const auto* readings,
                                                                     const auto& y) const {
        std::uint64_t sum = 0;
        for (std::size_t c = 0; c < Columns; ++c) {
            const auto x = static_cast<std::uint64_t>(detail::saturated_reading(readings[c]))
                           << scaled_coding::places;
            const std::uint64_t miss = x - static_cast<std::uint64_t>(y(c));
            const std::uint64_t off = gains[c](static_cast<std::int64_t>(miss) < 0 ? -miss : miss);
            sum += off * off;
        }
        return {static_cast<std::int32_t>(to_score(sum)), static_cast<std::int64_t>(sum) > threshold};
    }

    /// A spread counts as no less than 1/256 of a reading, the least that a `saturating_gain` takes.
    template <class T>
    constexpr void convert(const reconstruction_error<T, Columns>& from, scales per_unit) {
        constexpr double reading = 1 << scaled_coding::places;
        for (std::size_t c = 0; c < Columns; ++c) {
            const double spread = detail::larger(
                static_cast<double>(from.spreads[c]) * per_unit.inputs * reading, reading / most_spreads);
            gains[c] = saturating_gain::of(term_unit / (spread * math::sqrt(double{Columns})),
                                           detail::smaller<double>(most_spreads * spread, 0x1p62));
        }
        const double factor = per_unit.outputs / sum_unit;
        to_score = saturating_gain::of(
            factor, detail::smaller<double>(most_spreads * most_spreads * sum_unit, INT32_MAX / factor));
        threshold = static_cast<std::int64_t>(
            detail::clamped<double>(static_cast<double>(from.threshold), -1, most_spreads * most_spreads) *
            sum_unit);
    }

    friend constexpr bool operator==(const integer_reconstruction_error&,
                                     const integer_reconstruction_error&) = default;
};

} // namespace foregone
