#pragma once

/// Work on a pack whose length the user chooses, such as the values of a vector. Clang refuses a fold
/// expression of more than 256 terms, and `std::common_type` recurses once for each type.

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::detail {

/// Moving a list along by one place leaves it the same only if all its members are alike.
template <bool... Flags>
inline constexpr bool all_true =
    std::is_same_v<std::integer_sequence<bool, true, Flags...>, std::integer_sequence<bool, Flags..., true>>;

template <bool... Flags>
inline constexpr bool any_true = !all_true<!Flags...>;

template <std::size_t... Terms>
constexpr std::size_t sum_of() {
    const std::size_t terms[] = {0, Terms...};
    std::size_t sum = 0;
    for (const std::size_t term : terms) sum += term;
    return sum;
}

/// Calls `visit` with each number below `Count` in turn, as a `std::integral_constant`.
template <std::size_t Count>
constexpr void for_each_index(const auto& visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        [[maybe_unused]] const bool in_order[] = {
            true, (visit(std::integral_constant<std::size_t, Index>{}), true)...};
    }(std::make_index_sequence<Count>{});
}

/// `std::common_type` of arithmetic types. Mixed ones are promoted, which leaves nine candidates, and it is
/// enough to take each that occurs once.
template <class First, class... Others>
struct common_number {
    template <class Candidate>
    using if_given =
        std::conditional_t<any_true<std::is_same_v<Candidate, decltype(+Others{})>...>, Candidate, int>;

    template <class... Candidates>
    using among = std::common_type_t<if_given<Candidates>..., First>;

    using type = std::conditional_t<
        all_true<std::is_same_v<First, Others>...>, First,
        among<int, unsigned, long, unsigned long, long long, unsigned long long, float, double, long double>>;
};

} // namespace foregone::detail
