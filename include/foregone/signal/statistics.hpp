#pragma once

/// What `features` can say about a channel, apart from its `bands`.

#include <foregone/kernels/unflushed.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/model/front.hpp>
#include <foregone/signal/integer_channel.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

namespace detail {

/// A statistic gives `count` numbers, from a channel that has worked out so many `Moments`. The `Code` stands
/// for it in a weights file.
template <int Code, int Moments, steps StepsPerSample = 0>
struct statistic {
    static constexpr int code = Code, moments = Moments;
    static constexpr std::size_t count = 1, shortest = 1, longest = SIZE_MAX;

    template <class T, std::size_t Length>
    static constexpr std::size_t scratch_bytes = 0;
    template <std::size_t Length>
    static constexpr steps cost = 50 + StepsPerSample * steps{Length};

    /// What it counts on an `integer_channel`, whose readings are `scale` times the model's inputs.
    template <std::size_t Length>
    static constexpr integer_unit unit(double scale) {
        return {scale * (1 << reading_places)};
    }
};

/// The first sample that no other is beyond. A NaN counts as that, so that it is never lost.
template <bool Largest, class Channel>
constexpr auto extreme(const Channel& channel) {
    const auto* const x = channel.x;
    auto best = x[0];
    for (std::size_t at = Channel::stride; at < Channel::length * Channel::stride; at += Channel::stride) {
        if (Largest ? FOREGONE_UNFLUSHED(x[at]) <= best : FOREGONE_UNFLUSHED(x[at]) >= best) continue;
        if constexpr (std::is_floating_point_v<decltype(best)>)
            if (math::is_nan(best)) break;
        best = x[at];
    }
    return channel.from_sample(best);
}

} // namespace detail

struct mean : detail::statistic<1, 1> {
    static constexpr void of(const auto& channel, auto* z) { *z = channel.mean; }
};

/// Of the population: the root of Σ (x − mean)² / n.
struct standard_deviation : detail::statistic<2, 2> {
    static constexpr void of(const auto& channel, auto* z) { *z = channel.deviation(); }
};

/// The root of the mean square.
struct rms : detail::statistic<3, 2> {
    static constexpr void of(const auto& channel, auto* z) { *z = channel.root_mean_square(); }
};

struct minimum : detail::statistic<4, 0, 3> {
    static constexpr void of(const auto& channel, auto* z) { *z = detail::extreme<false>(channel); }
};

struct maximum : detail::statistic<5, 0, 3> {
    static constexpr void of(const auto& channel, auto* z) { *z = detail::extreme<true>(channel); }
};

/// How often a sample is below zero and the next is not, or the other way round.
struct zero_crossings : detail::statistic<6, 0, 3> {
    template <std::size_t Length>
    static constexpr integer_unit unit(double /*scale*/) {
        return {1};
    }

    template <class Channel>
    static constexpr void of(const Channel& channel, auto* z) {
        const auto* const x = channel.x;
        std::size_t crossings = 0;
        for (std::size_t at = Channel::stride; at < Channel::length * Channel::stride; at += Channel::stride)
            crossings += (FOREGONE_UNFLUSHED(x[at]) < 0) != (x[at - Channel::stride] < 0) ? 1U : 0U;
        *z = channel.from_count(crossings);
    }
};

} // namespace foregone
