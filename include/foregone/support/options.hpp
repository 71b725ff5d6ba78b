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

/// The kinds of option that a call takes, one of each at most.
template <class... Kinds>
struct option_kinds {
    /// How many of the kinds are among the `Options`.
    template <class... Options>
    static constexpr std::size_t taken = (std::size_t{times_given<Kinds, Options...> > 0} + ... + 0);

    /// How many of the `Options` are of the same kind as `Option`. That is 0 if it is of none.
    template <class Option, class... Options>
    static constexpr std::size_t of_same_kind =
        ((Kinds::template includes<Option> ? times_given<Kinds, Options...> : 0) + ... + 0);
};

/// Stands for an option that was left out and has no default.
struct not_given {};

/// The first of the arguments that is of a `Kind`. The last one is the default.
template <class Kind, class First, class... Rest>
constexpr const auto& pick(const First& first, const Rest&... rest) {
    if constexpr (Kind::template includes<First> || sizeof...(Rest) == 0)
        return first; // NOLINT(bugprone-return-const-ref-from-parameter): callers copy it at once
    else
        return pick<Kind>(rest...);
}

} // namespace foregone
