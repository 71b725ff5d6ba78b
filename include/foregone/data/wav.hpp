#pragma once

/// Reading WAV files. The forms in round brackets are in wav/. Here the compiler reads embedded files: one as
/// the inputs of a model, or several as samples for `windows`.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/sample_rate.hpp>
#include <foregone/data/wav/file.hpp>
#include <foregone/data/wav/samples.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/support/problems.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace foregone {

template <std::size_t>
struct chunk_at_byte;
template <std::size_t>
struct file_number;

FOREGONE_MISTAKE(sound_at_other_rate,
                 "this sound has another sample rate than the model is designed for; resample it");
FOREGONE_MISTAKE(sound_too_long,
                 "the compiler reads a sound of at most 200,000 samples; cut it, or use round brackets");

/// A whole file as one row of inputs. A model refuses it if it is designed for another rate.
template <std::size_t Frames, std::size_t Channels, std::size_t SampleRate>
struct sound : vector<float, Frames * Channels> {
    static constexpr std::size_t frames = Frames, channels = Channels, sample_rate = SampleRate;

    template <class Model>
    using mistake_for =
        unless<rates_agree(sample_rate_for<Model>, SampleRate),
               sound_at_other_rate<model_rate<sample_rate_for<Model>>, data_rate<SampleRate>>>;
};

namespace wav {

/// A sample takes up to 40 steps to decode, and 3 to copy.
inline constexpr std::size_t samples_in_a_slice = 8192, most_samples = 200'000;

template <const auto& File>
inline constexpr auto embedded = read_wav(File);

template <const auto& File, std::size_t Slice>
inline constexpr auto decoded = [] {
    constexpr auto file = embedded<File>;
    constexpr std::size_t first = Slice * samples_in_a_slice;
    vector<float, detail::smaller(samples_in_a_slice, file.frames * file.channels - first)> part{};
    for (std::size_t i = first; float& cell : part.cells) cell = static_cast<float>(file[i++]);
    return part;
}();

template <const auto& File, std::size_t... Slice>
constexpr auto sound_of(std::index_sequence<Slice...>) {
    sound<embedded<File>.frames, embedded<File>.channels, embedded<File>.sample_rate> all{};
    std::size_t count = 0;
    const auto append = [&](const auto& part) {
        for (const float cell : part.cells) all.cells[count++] = cell;
    };
    (append(decoded<File, Slice>), ...);
    return all;
}

template <class Files, auto Classes>
struct embedded_files;

template <const auto& First, const auto&... Others, auto Classes>
struct embedded_files<file_list<First, Others...>, Classes> {
    static constexpr std::size_t count = 1 + sizeof...(Others),
                                 channels = detail::larger(embedded<First>.channels, std::size_t{1});
    static constexpr std::string_view all[count] = {{First, view_of(First).size},
                                                    {Others, view_of(Others).size}...};

    struct outcome {
        wav_clip<> clips[count];
        wav_result<channels, char> read;
    };
    static constexpr outcome found = [] {
        outcome made{};
        made.read = read_wav<channels>(all, made.clips, Classes);
        made.read.data.rows = {};
        return made;
    }();
    static constexpr class_table classes = found.read.data.classes;
};

} // namespace wav

/// An embedded file as a `sound`.
template <const auto& File>
    requires byte_source<std::remove_cvref_t<decltype(File)>>
[[nodiscard]] constexpr auto read_wav() {
    constexpr auto& file = wav::embedded<File>;
    constexpr std::size_t samples = file.frames * file.channels;
    if constexpr (!file)
        return refuse(error<problem<file.problem, chunk_at_byte<file.byte>>>);
    else if constexpr (samples > wav::most_samples)
        return refuse(error<sound_too_long<given_count<samples>>>);
    else
        return wav::sound_of<File>(std::make_index_sequence<(samples - 1) / wav::samples_in_a_slice + 1>{});
}

/// Embedded files as samples: `read_wav<files<on_wav, off_wav>, file_classes{"on", "off"}>()`.
template <const auto& Files, file_classes Classes>
[[nodiscard]] constexpr auto read_wav() {
    using source = wav::embedded_files<std::remove_cvref_t<decltype(Files)>, Classes>;
    constexpr auto& read = source::found.read;
    if constexpr (!read) {
        return refuse(error<problem<read.problem, file_number<read.file>, chunk_at_byte<read.byte>>>);
    } else {
        constexpr auto classes = shrink_to_fit<source::classes>();
        return wav_samples<source::channels, char, std::remove_const_t<decltype(classes)>>{
            {source::found.clips, source::count}, read.data.count, read.data.sample_rate, classes};
    }
}

/// The classes are left out.
template <file_list Files>
constexpr refused read_wav() {
    return refuse(error<problem<wav_problem::files_do_not_pair, decltype(Files)>>);
}

} // namespace foregone
