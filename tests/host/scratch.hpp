#pragma once

#include <foregone/host/files.hpp>

#include <filesystem>
#include <string>

/// An empty working folder, for as long as it lives.
struct scratch_folder {
    std::filesystem::path before = std::filesystem::current_path(), path;

    explicit scratch_folder(const char* name) : path(before / name) {
        std::filesystem::remove_all(path);
        std::filesystem::create_directory(path);
        std::filesystem::current_path(path);
    }
    ~scratch_folder() {
        std::error_code ignored;
        std::filesystem::current_path(before, ignored);
        std::filesystem::remove_all(path, ignored);
    }
};

/// The line of the `error` that a call throws.
std::string error_of(const auto& call) {
    try {
        static_cast<void>(call());
    } catch (const foregone::host::error& problem) {
        return problem.what();
    }
    return "no error";
}

inline bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}
