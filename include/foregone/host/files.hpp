#pragma once

/// Lists of files, and reading one.

#include <foregone/host/error.hpp>
#include <foregone/host/write_file.hpp>

#include <cerrno>
#include <concepts>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <initializer_list>
#include <new>
#include <set>
#include <string>
#include <system_error>
#include <vector>

namespace foregone::host {

/// One file, a list of them, or a program's arguments from some one on: `files + 1`. A folder stands for its
/// files, in the order of their names, but for those that begin with a full stop.
struct file_names : std::vector<std::string> {
    file_names(std::initializer_list<file_name> paths)
        : file_names(std::vector<std::string>(paths.begin(), paths.end())) {}
    file_names(const std::convertible_to<file_name> auto& path)
        : file_names(std::vector<std::string>{file_name(path)}) {}

    file_names(const char* const* arguments) {
        do add(*arguments);
        while (*++arguments != nullptr);
    }

    file_names(const std::vector<std::string>& paths) {
        for (const std::string& path : paths) add(path);
        if (empty()) fail("recipe", "the list of files is empty");
    }

private:
    void add(const file_name& path) {
        std::error_code no_folder;
        std::set<std::string> inside;
        for (const auto& entry : std::filesystem::directory_iterator(path.c_str(), no_folder))
            if (!entry.path().filename().string().starts_with('.')) inside.insert(entry.path().string());
        if (no_folder) return push_back(path);
        if (inside.empty()) fail(path, "the folder has no files");
        insert(end(), inside.begin(), inside.end());
    }
};

[[nodiscard]] inline std::string read_file(const file_name& path) {
    std::error_code problem;
    const auto size = static_cast<std::size_t>(std::filesystem::file_size(path.c_str(), problem));
    if (problem) fail(path, "cannot read the file: " + problem.message());

    std::string bytes;
    try {
        bytes.resize(size);
    } catch (const std::bad_alloc&) {
        fail(path, "there is no memory for its " + std::to_string(size) + " bytes");
    }
    std::FILE* const file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) fail(path, std::string("cannot read the file: ") + std::strerror(errno));
    const bool whole = std::fread(bytes.data(), 1, size, file) == size;
    std::fclose(file);
    if (!whole) fail(path, "cannot read the file to its end");
    return bytes;
}

} // namespace foregone::host
