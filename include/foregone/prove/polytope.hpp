#pragma once

#include <foregone/prove/box.hpp>
#include <foregone/prove/property.hpp>
#include <foregone/prove/search/conditions.hpp>

#include <cstddef>

namespace foregone {

/// The inputs in a box that meet some linear inequalities: what `box.where(condition)` gives.
template <std::size_t Inputs, class Condition>
struct polytope {
    box<Inputs> hull;
    Condition condition;

    template <class Next>
    [[nodiscard]] constexpr auto where(const Next& next) const {
        return hull.where(condition && next);
    }
};

namespace proving {

/// Inequalities between inputs, joined by `&&`.
template <class Condition, std::size_t Inputs>
concept convex_condition =
    output_property<Condition> && Condition::width == 0 && Condition::input_width <= Inputs &&
    Condition::template clauses<1, false> == Condition::template atoms<1> &&
    Condition::template clauses<1, true> == 1;

/// What a search needs of either kind of region.
template <class Region>
struct region_parts {
    using hull = Region;
    using conditions_type = no_conditions;
    static constexpr bool is_convex = true;

    static constexpr const Region& hull_of(const Region& region) {
        return region; // NOLINT(bugprone-return-const-ref-from-parameter): the caller copies it at once
    }
    static constexpr no_conditions condition_of(const Region& /*region*/) { return {}; }
};

template <std::size_t Inputs, class Condition>
struct region_parts<polytope<Inputs, Condition>> {
    using hull = box<Inputs>;
    static constexpr bool is_convex = false;
};

template <std::size_t Inputs, convex_condition<Inputs> Condition>
struct region_parts<polytope<Inputs, Condition>> {
    using hull = box<Inputs>;
    using conditions_type = conditions<Inputs, Condition::template atoms<1>>;
    static constexpr bool is_convex = true;

    static constexpr const hull& hull_of(const polytope<Inputs, Condition>& region) { return region.hull; }
    static constexpr const Condition& condition_of(const polytope<Inputs, Condition>& region) {
        return region.condition;
    }
};

} // namespace proving
} // namespace foregone
