#pragma once

/// How a recipe fails. Each function of host/ gives its result or throws an `error`, so a recipe has nothing
/// to check. An `error` that is not caught ends the program with its one line and the status 1.

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string>

namespace foregone::host {

/// `what()` is "place: error: cause", as compilers write it, so that editors can go to the place.
struct error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

namespace detail {

inline std::terminate_handler earlier_handler = nullptr;

[[noreturn]] inline void end_with_error() {
    try {
        if (const std::exception_ptr uncaught = std::current_exception()) std::rethrow_exception(uncaught);
    } catch (const error& problem) {
        std::fflush(nullptr);
        std::fprintf(stderr, "%s\n", problem.what());
        std::_Exit(EXIT_FAILURE);
    } catch (...) { // NOLINT(bugprone-empty-catch): it is the earlier handler's
    }
    earlier_handler();
    std::abort();
}

} // namespace detail

/// Throws an `error`. Names from the data may hold line ends and terminal codes, which become spaces.
[[noreturn]] inline void fail(const std::string& place, const std::string& cause) {
    std::string line = place + ": error: " + cause;
    for (char& letter : line)
        if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
    if (std::get_terminate() != detail::end_with_error)
        detail::earlier_handler = std::set_terminate(detail::end_with_error);
    throw error(line);
}

namespace detail {

/// What `integer_only` or `make_detector` gives may be false, and then must not be written.
void ensure_made([[maybe_unused]] const auto& model, [[maybe_unused]] const std::string& path) {
    if constexpr (requires { model.message(); })
        if (!model) fail(path, model.message());
}

} // namespace detail

/// A recipe's own check, such as that a score is high enough to ship. The defaults are the caller's place;
/// Clang 14 has no `std::source_location`.
inline void ensure(bool condition, const std::string& cause, const char* file = __builtin_FILE(),
                   unsigned line = __builtin_LINE()) {
    if (!condition) fail(file + (':' + std::to_string(line)), cause);
}

} // namespace foregone::host
