#pragma once

/// How the `foregone` command and CMake's C targets import a file: their users have no C++ to look at.

#include <foregone/host/error.hpp>
#include <foregone/io/import/compile_time.hpp>

#include <string>

namespace foregone::host {

namespace detail {

[[noreturn]] void fail_to_import(const std::string& path, const auto& status) {
    std::string place;
    for (const std::string& fact :
         {std::string(status.op), status.node > 0 ? "node " + std::to_string(status.node) : "",
          status.name[0] != 0 ? '"' + std::string(status.name) + '"' : ""})
        if (!fact.empty()) place += fact + ", ";
    fail(path, status.message() + (" (" + place) + "byte " + std::to_string(status.byte) + ')');
}

} // namespace detail

/// Calls `use` with the model that a front end finds in embedded files. If it refuses them, that is an
/// `error` of one line when the program runs, in place of the compiler's.
template <template <class> class FrontEnd, const auto&... Files>
void with_import(const std::string& path, const auto& use) {
    using plan = importer::planned<FrontEnd, Files...>;
    if constexpr (!plan::status)
        detail::fail_to_import(path, plan::status);
    else if constexpr (constexpr auto& weights = decltype(importer::import_of<plan, true>())::status;
                       !weights)
        detail::fail_to_import(path, weights);
    else
        use(importer::imported<FrontEnd, true, Files...>());
}

} // namespace foregone::host
