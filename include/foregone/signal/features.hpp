#pragma once

/// A layer that sums a window up in a few numbers for each channel.

#include <foregone/graph/shape.hpp>
#include <foregone/signal/bands.hpp>
#include <foregone/signal/channel.hpp>
#include <foregone/signal/integer_channel.hpp>
#include <foregone/signal/sequence.hpp>
#include <foregone/signal/statistics.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The outputs are flat, so that training scales each on its own: all statistics of the first channel as they
/// were listed, then those of the next.
template <class T, std::size_t Length, std::size_t Channels, class... Statistics>
struct features_layer
    : detail::signal_layer<T, shape<Length, Channels>, shape<(Statistics::count + ...) * Channels>> {
    using self = features_layer;

    static constexpr char name[] = "features";
    static constexpr double settings[2 + 2 * sizeof...(Statistics)] = {Length, Channels, Statistics::code...,
                                                                       Statistics::count...};

    static constexpr std::size_t outputs_per_part = (Statistics::count + ...);
    static constexpr steps forward_steps =
        steps{Channels} * ((300 + steps{Length}) + ... + Statistics::template cost<Length>);

    template <class V>
    static constexpr std::size_t scratch_bytes_in =
        detail::largest_of({Statistics::template scratch_bytes<V, Length>...});
    static constexpr std::size_t scratch_bytes = scratch_bytes_in<T>;

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, self::outputs);
    }

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        using channel = detail::float_channel<T, std::remove_cvref_t<decltype(x.cells[0])>, Length, Channels>;
        for (std::size_t c = first / outputs_per_part; c < last / outputs_per_part; ++c)
            describe(channel{x.cells + c, moments}, z.cells + c * outputs_per_part);
    }

    template <class Reading>
    static constexpr void forward_in_integers(const Reading* x, std::int32_t* z) {
        for (std::size_t c = 0; c < Channels; ++c)
            describe(detail::integer_channel<Reading, Length, Channels>{x + c, moments},
                     z + c * outputs_per_part);
    }

    static constexpr integer_unit unit_of(std::size_t output, double scale) {
        const integer_unit units[] = {Statistics::template unit<Length>(scale)...};
        const std::size_t counts[] = {Statistics::count...};
        std::size_t which = 0;
        for (output %= outputs_per_part; output >= counts[which]; ++which) output -= counts[which];
        return units[which];
    }

private:
    static constexpr int moments = detail::largest_of({Statistics::moments...});

    static constexpr void describe(const auto& channel, auto* z) {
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
    : std::type_identity<first_mistake_of<
          unless<(as_sequence<Shape>::positions >= Statistic::shortest), too_many_bands<Statistic, Shape>>,
          unless<(as_sequence<Shape>::positions <= Statistic::longest),
                 transform_too_long<Statistic, Shape>>>> {};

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
