#pragma once

/// Problems that values can have, each described once for both kinds of brackets.
///
/// A feature lists them in an enumeration that starts with `none`, and gives each one row of a table:
///
///     FOREGONE_PROBLEM(load_problem::truncated, "the file is cut short; save it again");
///
/// Round brackets return the problem, and `message_of` gives its text. Angle brackets `refuse` an
/// `error<problem<load_problem::truncated, facts...>>`, whose assertion has the same text.

#include <foregone/support/refusal.hpp>

#include <type_traits>

namespace foregone {

template <auto Problem, class... Facts>
struct problem;

/// Clang would match a partial specialisation for one enumerator to the same number of another enumeration.
template <auto One, auto Other>
concept same_problem = std::is_same_v<decltype(One), decltype(Other)> && (One == Other);

template <auto Problem>
inline constexpr const char* problem_text = nullptr;

/// Walks down the table of an enumeration, from row `Row` on.
template <class Problem, int Row = 1>
constexpr const char* message_of(Problem found) {
    if constexpr (constexpr auto row = static_cast<Problem>(Row); problem_text<row> == nullptr)
        return found == Problem::none ? "no problem" : "an unknown problem";
    else
        return found == row ? problem_text<row> : message_of<Problem, Row + 1>(found);
}

} // namespace foregone
