#pragma once

/// A layer that sums a window up in a few numbers for each channel.

#include <foregone/graph/shape.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/signal/bands.hpp>
#include <foregone/signal/channel.hpp>
#include <foregone/signal/sequence.hpp>
#include <foregone/signal/statistics.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// The outputs are flat, so that training scales each on its own: all statistics of the first channel as they
/// were listed, then those of the next.
template <class T, std::size_t Length, std::size_t Channels, class... Statistics>
struct features_layer {
    using self = features_layer;
    using scalar = T;
    using activation = linear;

    static constexpr char name[] = "features";
    static constexpr double settings[2 + 2 * sizeof...(Statistics)] = {Length, Channels, Statistics::code..., Statistics::count...};
    static constexpr bool numbered = false;

    static constexpr std::size_t per_channel = (Statistics::count + ...);
    static constexpr std::size_t inputs = Length * Channels, outputs = per_channel * Channels;
    static constexpr std::size_t multiply_accumulates = 0;
    static constexpr std::size_t scratch_bytes = detail::largest_of({Statistics::template scratch_bytes<T, Length>...});
    static constexpr steps forward_steps = steps{Channels} * ((300 + steps{Length}) + ... + Statistics::template cost<Length>);

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t c = 0; c < Channels; ++c) describe_channel(x[r].cells + c, z[r].cells + c * per_channel);
    }

    /// A part is worked out in whole channels.
    static constexpr std::size_t outputs_per_part = per_channel;
    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        detail::set_in_groups<T, per_channel>(+z.cells, first, last, [&](std::size_t c, T* group) { describe_channel(x.cells + c, group); });
    }

private:
    static constexpr int moments = detail::largest_of({Statistics::moments...});

    template <class Sample>
    static constexpr void describe_channel(const Sample* x, T* z) {
        const detail::float_channel<T, Sample, Length, Channels> channel{x, moments};
        ((Statistics::of(channel, z), z += Statistics::count), ...);
    }
};

FOREGONE_MISTAKE(not_a_statistic, "list at least one of mean, standard_deviation, rms, minimum, maximum, "
                                  "zero_crossings and bands<N> in features");
FOREGONE_MISTAKE(too_many_bands, "this window is too short for so many bands; each needs two samples");

namespace detail {

template <class Statistic>
concept a_statistic = requires { requires Statistic::code > 0 && Statistic::count > 0; };

template <class Statistic, class Shape>
struct statistic_mistake : std::type_identity<not_a_statistic<Statistic>> {};
template <a_statistic Statistic, class Shape>
struct statistic_mistake<Statistic, Shape>
    : std::type_identity<unless<(as_sequence<Shape>::positions >= Statistic::shortest), too_many_bands<Statistic, Shape>>> {};

} // namespace detail

/// `features<mean, standard_deviation, bands<6>>`, of each channel of a sequence.
template <class... Statistics>
struct features {
    static constexpr bool fixed = true;

    template <class Shape>
    using mistake = first_mistake_of<unless<(sizeof...(Statistics) > 0), not_a_statistic<features>>,
                                     detail::unless_sequence<features, Shape>,
                                     typename detail::statistic_mistake<Statistics, Shape>::type...>;

    template <class T, class Shape, class Seen = detail::as_sequence<Shape>>
    using layer = features_layer<T, Seen::positions, Seen::channels, Statistics...>;
};

} // namespace foregone
