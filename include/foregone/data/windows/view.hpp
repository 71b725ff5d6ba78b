#pragma once

/// Windows as a data source. It refers to the samples and to a list of places, and puts a row together when
/// that is asked for. So it takes the same memory however far its windows overlap.

#include <foregone/data/dataset.hpp>
#include <foregone/math/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

struct window_place {
    std::size_t first = 0;    ///< sample, counted from 0
    std::uint32_t length = 0; ///< Less than that of the window if it is padded.
    std::uint32_t group = 0;
};

/// `Samples` gives an `example` for each instant: a pointer to them, or what decodes a file. A
/// `Mirrored` window is its own target.
template <class Samples, std::size_t Length, std::size_t Channels, std::size_t Targets, class T,
          bool Mirrored>
struct window_rows {
    Samples samples{};
    const window_place* places = nullptr;
    std::size_t ahead = 0;

    /// All channels of the first sample, then those of the next.
    [[nodiscard]] constexpr example<T, Length * Channels, Targets> operator[](std::size_t r) const {
        const auto& last = samples[end_of(r) - 1];
        example<T, Length * Channels, Targets> row{{}, {}, last.label, places[r].group};
        copy_inputs(r, row.inputs.cells);
        if constexpr (Mirrored)
            row.targets = row.inputs;
        else
            row.targets = last.targets;
        return row;
    }

    struct looked_up {
        static constexpr std::size_t extent = Length * Channels;

        struct {
            Samples samples;
            window_place place;

            constexpr T operator[](std::size_t i) const {
                return i / Channels < place.length
                           ? samples[place.first + i / Channels].inputs.cells[i % Channels]
                           : 0;
            }
        } cells;
    };
    [[nodiscard]] constexpr looked_up inputs_at(std::size_t r) const { return {{samples, places[r]}}; }

    /// Just behind the sample that holds the window's target.
    [[nodiscard]] constexpr std::size_t end_of(std::size_t r) const {
        return places[r].first + places[r].length + ahead;
    }

private:
    constexpr void copy_inputs(std::size_t r, T (&cells)[Length * Channels]) const {
        const auto [first, length, group] = places[r];
        if constexpr (std::is_pointer_v<Samples>) {
            // The evaluator walks the whole path to an object at each access, so each sample is fetched once.
            const Samples from = samples;
            for (std::size_t at = first, i = 0; at < first + length; ++at) {
                const vector<T, Channels> sample = from[at].inputs;
                for (std::size_t c = 0; c < Channels; ++c) cells[i++] = sample.cells[c];
            }
        } else {
            samples.copy(first, length, +cells);
        }
    }
};

/// What `windows` gives. The names are those of the samples' columns.
template <class Samples, std::size_t Length, std::size_t Channels, std::size_t Targets, class T,
          class Classes, bool Mirrored = false>
struct window_view {
    using scalar = T;
    static constexpr std::size_t length = Length, channels = Channels;
    static constexpr std::size_t inputs = Length * Channels, targets = Targets;

    window_rows<Samples, Length, Channels, Targets, T, Mirrored> rows{};
    std::size_t count = 0;
    Classes classes{};
    column_names input_names{};
    column_names target_names{};
    std::size_t sample_rate = 0;      ///< or 0 if it is unknown
    std::size_t short_recordings = 0; ///< that were dropped or padded
    bool keeps_class = false;         ///< All samples of a window have its class.

    [[nodiscard]] constexpr std::size_t size() const { return count; }

    [[nodiscard]] constexpr auto class_name(const auto& prediction) const {
        return foregone::class_name(classes, prediction);
    }

    /// Other windows of the same samples.
    [[nodiscard]] constexpr window_view at(const window_place* places, std::size_t how_many) const {
        window_view others = *this;
        others.rows.places = places;
        others.count = how_many;
        return others;
    }
};

template <data_source Data, std::size_t Length>
using windows_of =
    window_view<std::decay_t<decltype((std::declval<const Data&>().rows))>, Length, Data::inputs,
                Data::targets, typename Data::scalar, std::remove_cvref_t<decltype(Data::classes)>>;

/// The same windows with their inputs as their targets, for an autoencoder.
template <class Samples, std::size_t Length, std::size_t Channels, std::size_t Targets, class T,
          class Classes>
[[nodiscard]] constexpr window_view<Samples, Length, Channels, Length * Channels, T, no_classes, true>
autoencoding(const window_view<Samples, Length, Channels, Targets, T, Classes>& all) {
    return {{all.rows.samples, all.rows.places},
            all.count,
            {},
            all.input_names,
            {},
            all.sample_rate,
            all.short_recordings};
}

template <class Data>
concept window_source = data_source<Data> && requires(const Data& data) { data.rows.places; };

} // namespace foregone
