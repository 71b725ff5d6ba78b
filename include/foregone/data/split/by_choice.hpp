#pragma once

/// Rules that hold out the groups that the user chooses.

#include <foregone/model/names.hpp>
#include <foregone/model/packed_names.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone {

/// The group of the rows that have this name, in any letter case. That of a count is the count.
constexpr std::uint32_t group_of(std::string_view name) {
    fnv_hash hash;
    for (const char letter : name) hash.add(detail::lower_case(letter));
    return hash.value;
}
constexpr std::uint32_t group_of(std::integral auto count) { return static_cast<std::uint32_t>(count); }

/// `holding_out{2, 5}` or `holding_out{"left_wrist"}`, as in the first column of `recordings`.
template <std::size_t Count>
struct holding_out {
    std::uint32_t groups[Count];

    constexpr explicit holding_out(const auto&... given) : groups{group_of(given)...} {}

    struct state {
        bool found[Count]{};

        /// A group without rows is likely to be misspelt.
        [[nodiscard]] constexpr bool complete() const {
            for (const bool each : found)
                if (!each) return false;
            return true;
        }
    };

    [[nodiscard]] static constexpr state start() { return {}; }

    constexpr bool chooses(state& now, std::uint32_t group) const {
        bool chosen = false;
        for (std::size_t k = 0; k < Count; ++k)
            if (groups[k] == group) chosen = now.found[k] = true;
        return chosen;
    }
};

template <class... Given>
holding_out(const Given&...) -> holding_out<sizeof...(Given)>;

/// `holding_out_if{[](std::uint32_t group) { return group % 6 == 0; }}`
template <class Predicate>
struct holding_out_if {
    Predicate holds;

    struct state {};

    [[nodiscard]] static constexpr state start() { return {}; }
    constexpr bool chooses(state& /*now*/, std::uint32_t group) const { return holds(group); }
};

template <class Predicate>
holding_out_if(Predicate) -> holding_out_if<Predicate>;

template <class R>
concept choice_rule = requires(const R& rule, typename R::state& now, std::uint32_t group) {
    { rule.chooses(now, group) } -> std::same_as<bool>;
};

} // namespace foregone
