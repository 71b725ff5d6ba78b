#pragma once

/// The rows of a feature's table of errors. A `static_assert` accepts only a literal, so it takes a macro to
/// write a text once and use it twice. refusal.hpp and problems.hpp say how each is used.

// g++ then points at the row of the table, instead of tracing the macro's expansion.
#pragma GCC system_header

/// A mistake that types alone give away, and so is always a compile error.
#define FOREGONE_MISTAKE(name, text)                                                                         \
    template <class... Facts>                                                                                \
    struct name {                                                                                            \
        static_assert(::foregone::never<name>, "foregone: " text);                                           \
    }

/// A problem of values: a compile error in angle brackets, and a `message()` in round ones.
#define FOREGONE_PROBLEM(name, text)                                                                         \
    template <auto Problem, class... Facts>                                                                  \
        requires same_problem<Problem, name>                                                                 \
    struct problem<Problem, Facts...> {                                                                      \
        static_assert(never<problem>, "foregone: " text);                                                    \
    };                                                                                                       \
    template <>                                                                                              \
    inline constexpr const char* problem_text<name> = text
