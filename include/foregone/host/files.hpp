#pragma once

/// Whole files, in and out.

#include <foregone/host/error.hpp>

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
#include <string_view>
#include <system_error>
#include <vector>

namespace foregone::host {

/// A file's name. It takes the null pointer that follows a program's last argument, and says what is missing.
struct file_name : std::string {
    file_name(const std::filesystem::path& path) : std::string(path.string()) {}
    file_name(const std::string& path) : std::string(path) {}
    file_name(const char* path) : std::string(path != nullptr ? path : "") {
        if (path == nullptr) fail("recipe", "a file is missing from the arguments; list it under DEPENDS");
    }
};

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

/// The file gets its name only once it is whole, so it is never seen half-written.
inline void write_file(std::string_view bytes, const file_name& path) {
    const std::string part = path + ".part";
    std::FILE* const file = std::fopen(part.c_str(), "wb");
    bool written = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (file != nullptr && std::fclose(file) != 0) written = false;

    std::error_code problem(errno, std::generic_category());
    if (written) std::filesystem::rename(part, path.c_str(), problem);
    if (written && !problem) return;
    std::remove(part.c_str());
    fail(path, "cannot write the file: " + problem.message());
}

} // namespace foregone::host
