#pragma once

/// Whole files, in and out.

#include <foregone/host/error.hpp>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <new>
#include <string>
#include <string_view>
#include <system_error>

namespace foregone::host {

/// A file's name. It takes the null pointer that follows a program's last argument, and says what is missing.
struct file_name : std::string {
    file_name(const std::filesystem::path& path) : std::string(path.string()) {}
    file_name(const std::string& path) : std::string(path) {}
    file_name(const char* path) : std::string(path != nullptr ? path : "") {
        if (path == nullptr) fail("recipe", "a file is missing from the arguments; list it under DEPENDS");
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
