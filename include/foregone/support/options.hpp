#pragma once

/// Options that come in any order, each told from the others by its type.

#include <cstddef>
#include <type_traits>

namespace foregone {

/// A kind of option says which types it `includes`. This is the kind that has only one.
template <class Option>
struct exactly {
    template <class Given>
    static constexpr bool includes = std::is_same_v<Given, Option>;
};

template <class Kind, class... Options>
inline constexpr std::size_t times_given =
    (std::size_t{Kind::template includes<std::remove_cv_t<Options>>} + ... + 0);

/// The first of the arguments that is of a `Kind`. The last one is the default.
template <class Kind, class First, class... Rest>
constexpr const auto& pick(const First& first, const Rest&... rest) {
    if constexpr (Kind::template includes<First> || sizeof...(Rest) == 0)
        return first; // NOLINT(bugprone-return-const-ref-from-parameter): callers copy it at once
    else
        return pick<Kind>(rest...);
}

} // namespace foregone
