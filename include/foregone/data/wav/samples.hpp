#pragma once

/// Several WAV files as a data source, with a row for each frame. Each file is a recording and has one class.
/// Rows are decoded when they are asked for, since an `example` takes twenty times what a sample does.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/data/wav/file.hpp>
#include <foregone/model/names.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace foregone {

template <class Byte = char>
struct wav_clip {
    wav_file<Byte> file{};
    std::size_t first_row = 0, label = 0;
};

template <std::size_t Channels, class Byte>
struct wav_rows {
    const wav_clip<Byte>* clips = nullptr;
    std::size_t count = 0;

    [[nodiscard]] constexpr example<double, Channels, 1> operator[](std::size_t row) const {
        const std::size_t number = file_of(row), label = clips[number].label;
        example<double, Channels, 1> frame{
            {}, {static_cast<double>(label)}, label, static_cast<std::uint32_t>(number)};
        copy(row, 1, +frame.inputs.cells);
        return frame;
    }

    /// The inputs of so many rows of one file.
    constexpr void copy(std::size_t row, std::size_t rows, double* cells) const {
        const wav_clip<Byte> clip = clips[file_of(row)];
        const std::size_t first = (row - clip.first_row) * Channels;
        for (std::size_t i = 0; i < rows * Channels; ++i) cells[i] = clip.file[first + i];
    }

    [[nodiscard]] constexpr std::size_t end_of_file(std::size_t row) const {
        const wav_clip<Byte>& clip = clips[file_of(row)];
        return clip.first_row + clip.file.frames;
    }

    [[nodiscard]] constexpr std::size_t file_of(std::size_t row) const {
        std::size_t low = 0;
        for (std::size_t high = count; high - low > 1;) {
            const std::size_t middle = (low + high) / 2;
            (clips[middle].first_row <= row ? low : high) = middle;
        }
        return low;
    }
};

template <std::size_t Channels, class Byte = char, class Classes = class_table>
struct wav_samples {
    using scalar = double;
    static constexpr std::size_t inputs = Channels, targets = 1;

    wav_rows<Channels, Byte> rows{};
    std::size_t count = 0, sample_rate = 0;
    Classes classes{};

    [[nodiscard]] constexpr std::size_t size() const { return count; }
};

/// True when all files were read. Otherwise it says what is wrong with which, and `data` is empty.
template <std::size_t Channels, class Byte>
struct [[nodiscard]] wav_result : wav_status {
    wav_samples<Channels, Byte> data{};
};

namespace wav {

/// Different names in the order that `read_csv` gives them: that of the alphabet, in any letter case.
struct sorted_names {
    static constexpr bool named = true;

    std::string_view names[most_classes]{};
    std::size_t count = 0;

    [[nodiscard]] constexpr std::size_t size() const { return count; }
    [[nodiscard]] constexpr std::string_view operator[](std::size_t k) const { return names[k]; }

    constexpr bool add(std::string_view name) {
        std::size_t at = 0;
        while (at < count && compare(names[at], name) < 0) ++at;
        if (at < count && compare(names[at], name) == 0) return true;
        if (name.empty() || count == most_classes) return false;
        for (std::size_t k = count++; k > at; --k) names[k] = names[k - 1];
        names[at] = name;
        return true;
    }

private:
    static constexpr int compare(std::string_view left, std::string_view right) {
        const auto letter = [](std::string_view name, std::size_t at) {
            return at < name.size() ? static_cast<unsigned char>(detail::lower_case(name[at])) : -1;
        };
        std::size_t at = 0;
        while (at < left.size() && letter(left, at) == letter(right, at)) ++at;
        return letter(left, at) - letter(right, at);
    }
};

} // namespace wav

/// The files, an array or a container of their bytes, as samples of so many `Channels`. The result refers to
/// those bytes, and to the `storage`, which has a `wav_clip` for each file.
template <std::size_t Channels, class Files, class Storage, class Names,
          class Byte = byte_of<std::remove_cvref_t<decltype(std::declval<const Files&>()[0])>>>
constexpr wav_result<Channels, Byte> read_wav(const Files& all, Storage& storage,
                                              const file_classes<Names>& given) {
    using enum wav_problem;
    const std::size_t count = detail::length(all);
    if (detail::length(storage) < count) return {{no_room}};
    if (count == 0 || given.names.size() != count) return {{files_do_not_pair}};
    wav::sorted_names sorted;
    for (std::size_t f = 0; f < count; ++f)
        if (!sorted.add(given.names[f])) return {{files_do_not_pair, 0, f + 1}};

    wav_clip<Byte>* const clips = detail::first_of(storage);
    wav_result<Channels, Byte> result{{}, {{clips, count}}};
    result.data.classes.assign(sorted);
    if (result.data.classes.size() == 0) return {{files_do_not_pair}};
    for (std::size_t f = 0; f < count; ++f) {
        const wav_file<Byte> file = read_wav(all[f]);
        if (!file) return {{file.problem, file.byte, f + 1}};
        if (file.channels != Channels) return {{other_channels, 0, f + 1}};
        if (f > 0 && file.sample_rate != result.data.sample_rate) return {{mixed_rates, 0, f + 1}};
        clips[f] = {file, result.data.count, result.data.classes.find(given.names[f])};
        result.data.count += file.frames;
        result.data.sample_rate = file.sample_rate;
    }
    return result;
}

} // namespace foregone
