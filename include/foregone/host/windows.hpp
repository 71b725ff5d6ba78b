#pragma once

/// Windows for recipes: those of data/windows.hpp, with storage of their own and with problems as errors.

#include <foregone/data/arguments.hpp>
#include <foregone/data/windows.hpp>
#include <foregone/data/windows/split.hpp>
#include <foregone/host/csv.hpp>
#include <foregone/host/dataset.hpp>
#include <foregone/host/numbers.hpp>
#include <foregone/host/provenance.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace foregone::host {

namespace detail {

/// The places of some windows, and what keeps their samples alive.
struct window_storage {
    std::shared_ptr<const void> samples;
    std::vector<window_place> places;
};

template <std::size_t Channels>
struct one_sample {
    static constexpr std::size_t inputs = Channels;
};

/// A WAV file has no lines.
template <class View>
csv::origin origin_of(const dataset<View>& samples, std::size_t row) {
    if constexpr (requires { samples.rows.file_of(row); })
        return {samples.rows.file_of(row), 0};
    else
        return samples.source->rows[row];
}

} // namespace detail

/// `read_csv` for files with a row for each sample, and a column for each channel of the `Net`.
template <class Net>
[[nodiscard]] auto read_samples(const file_names& paths, const auto&... options) {
    return detail::read_files<detail::one_sample<channels_of<Net>>, true>(
        paths, detail::for_reader(options, paths)...);
}

template <std::size_t Length, class View, class... Options>
[[nodiscard]] dataset<windows_of<View, Length>> windows(const dataset<View>& samples,
                                                        const Options&... options) {
    const auto settings = foregone::detail::placing_rules::of(Length, samples, options...);
    const auto counted =
        run_whole(foregone::detail::window_placing<View, foregone::detail::no_places>{samples, settings});
    const auto storage = std::make_shared<detail::window_storage>(
        detail::window_storage{samples.storage, std::vector<window_place>(counted.count)});
    const auto made =
        foregone::windows<Length>(static_cast<const View&>(samples), storage->places, options...);
    if (!made) {
        const csv::origin origin = made.row > 0 ? detail::origin_of(samples, made.row - 1) : csv::origin{};
        fail(samples.source->files[origin.file].place(origin.line),
             (made.row > 0 ? detail::counted(made.samples, "sample") + ": " : "") + made.message());
    }

    const auto source = std::make_shared<provenance>(provenance{samples.source->files, {}});
    for (const window_place& place : storage->places)
        source->rows.push_back(detail::origin_of(samples, place.first));
    return {made.data, storage, source};
}

/// The parts of `foregone::split`. They share the samples.
template <window_source View, any_split_rule Rule = by_recording>
[[nodiscard]] split_datasets<View> split(const dataset<View>& data, const Rule& rule = {}) {
    const auto storage = std::make_shared<detail::window_storage>(
        detail::window_storage{data.storage, std::vector<window_place>(data.size())});
    const auto parts = foregone::split(static_cast<const View&>(data), storage->places, rule);
    if (!parts)
        fail(data.source->files[0].path, "splitting its " + detail::counted(data.size(), "window") +
                                             " leaves a part empty; a share is between 0 and 1, each group "
                                             "of holding_out must have windows, and some "
                                             "must overlap no test window");

    const auto with_origins = [&](const View& part) {
        const auto source = std::make_shared<provenance>(provenance{data.source->files, {}});
        for (std::size_t r = 0; source->rows.size() < part.size(); ++r)
            if (data.rows.places[r].first == part.rows.places[source->rows.size()].first)
                source->rows.push_back(data.source->rows[r]);
        return dataset<View>{part, storage, source};
    };
    return {with_origins(parts.train), with_origins(parts.test)};
}

} // namespace foregone::host
