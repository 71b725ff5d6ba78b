#pragma once

/// WAV files for recipes, with a folder for each class.

#include <foregone/data/arguments.hpp>
#include <foregone/data/sample_rate.hpp>
#include <foregone/data/wav/samples.hpp>
#include <foregone/host/csv.hpp>
#include <foregone/host/dataset.hpp>
#include <foregone/host/files.hpp>
#include <foregone/host/numbers.hpp>
#include <foregone/host/provenance.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

namespace foregone::host {

namespace detail {

struct wav_storage {
    std::vector<std::string> files;
    std::vector<wav_clip<>> clips;
};

/// A collection often has a licence or a list beside its sounds.
inline bool is_named_wav(const std::string& path) {
    std::string ending = std::filesystem::path(path).extension().string();
    for (char& letter : ending) letter = foregone::detail::lower_case(letter);
    return ending == ".wav";
}

inline std::vector<std::string> wav_paths(const file_names& entries) {
    std::vector<std::string> paths;
    for (const std::string& entry : entries) {
        const std::size_t before = paths.size();
        for (const std::string& path : file_names(entry))
            if (is_named_wav(path)) paths.push_back(path);
        if (std::error_code missing;
            paths.size() == before && !std::filesystem::is_regular_file(entry, missing))
            fail(entry,
                 missing ? "cannot read the folder: " + missing.message() : "the folder has no .wav files");
    }
    if (paths.empty()) fail(entries[0], "there are no .wav files");
    return paths;
}

} // namespace detail

/// The samples of all .wav files in a folder's folders, or in a list. The class of each is the name of the
/// folder that it is in, and its group is its number in `source->files`.
template <class Net>
[[nodiscard]] dataset<wav_samples<channels_of<Net>>> read_wav(const file_names& entries) {
    const auto storage = std::make_shared<detail::wav_storage>();
    const auto source = std::make_shared<provenance>();
    std::vector<std::string> classes;
    for (const std::string& path : detail::wav_paths(entries)) {
        const auto file = foregone::read_wav(storage->files.emplace_back(read_file(path)));
        if (!file) fail(path, "byte " + std::to_string(file.byte) + ": " + file.message());
        if (file.channels != channels_of<Net>)
            fail(path, "the network takes " + detail::counted(channels_of<Net>, "channel") +
                           ", and the file has " + std::to_string(file.channels));
        if (!rates_agree(sample_rate_for<Net>, file.sample_rate))
            fail(path, "the network is designed for " + std::to_string(sample_rate_for<Net>) +
                           " samples a second, and the file has " + std::to_string(file.sample_rate) +
                           "; resample it");
        classes.push_back(detail::folder_name(path));
        source->files.push_back({path, std::vector<source_column>(channels_of<Net> + 1)});
    }

    storage->clips.resize(classes.size());
    const auto read =
        foregone::read_wav<channels_of<Net>>(storage->files, storage->clips, file_classes{classes});
    if (!read) fail(source->files[read.file > 0 ? read.file - 1 : 0].path, read.message());
    return {read.data, storage, source};
}

} // namespace foregone::host
