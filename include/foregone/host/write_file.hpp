#pragma once

/// Writing a file. It is apart from files.hpp, whose <filesystem> would slow the writing of C.

#include <foregone/host/error.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>

namespace foregone::host {

/// A file's name. It takes the null pointer that follows a program's last argument, and says what is missing.
struct file_name : std::string {
    template <class Path>
        requires requires(const Path& path) { path.string(); }
    file_name(const Path& path) : std::string(path.string()) {}
    file_name(const std::string& path) : std::string(path) {}
    file_name(const char* path) : std::string(path != nullptr ? path : "") {
        if (path == nullptr) fail("recipe", "a file is missing from the arguments; list it under DEPENDS");
    }
};

/// The file gets its name only once it is whole, so it is never seen half-written.
inline void write_file(std::string_view bytes, const file_name& path) {
    const std::string part = path + ".part";
    std::FILE* const file = std::fopen(part.c_str(), "wb");
    bool written = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (file != nullptr && std::fclose(file) != 0) written = false;
    if (written && std::rename(part.c_str(), path.c_str()) == 0) return;
    const std::string cause = std::strerror(errno);
    std::remove(part.c_str());
    fail(path, "cannot write the file: " + cause);
}

} // namespace foregone::host
