#pragma once

/// Rules that decide for each row on its own.

#include <foregone/data/classes.hpp>
#include <foregone/math/random.hpp>
#include <foregone/support/real.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// Holds out a share of the rows, to the nearest row, and of each class, to within one. The seed says which.
struct stratified {
    double share = 0.2_double;
    seed from{};

    [[nodiscard]] constexpr std::size_t held_of(std::size_t rows) const {
        const double halves = share > 0 && share < 1 ? share * static_cast<double>(2 * rows) : 0;
        return (static_cast<std::size_t>(halves) + 1) / 2;
    }

    /// Selection sampling: each row is held with the chance `wanted / left` of its class.
    struct state {
        random_source random;
        std::size_t left[most_classes]{};
        std::size_t wanted[most_classes]{};
    };

    [[nodiscard]] constexpr state start() const { return {random_source{from}}; }

    static constexpr void count(state& now, std::size_t label) { ++now.left[label % most_classes]; }

    constexpr bool holds(state& now, std::size_t row, std::size_t label) const {
        // Rounding the running total, not each class's own share, keeps the errors from adding up.
        if (row == 0)
            for (std::size_t each = 0, before = 0; each < most_classes; before += now.left[each++])
                if (now.left[each] != 0)
                    now.wanted[each] = held_of(before + now.left[each]) - held_of(before);
        label %= most_classes;
        const bool held = now.random.below(now.left[label]--) < now.wanted[label];
        now.wanted[label] -= held;
        return held;
    }
};

/// Holds out rows `first`, `first + step` and so on, counting from 0.
struct every_nth {
    std::size_t step;
    std::size_t first = step - 1;

    struct state {};

    [[nodiscard]] static constexpr state start() { return {}; }
    static constexpr void count(state&, std::size_t) {}
    constexpr bool holds(state&, std::size_t row, std::size_t) const {
        return step > 0 && row >= first && (row - first) % step == 0;
    }
};

/// `count` is shown the label of every row, and then `holds` is asked of each row in turn.
template <class R>
concept split_rule = requires(const R& rule, typename R::state& now, std::size_t n) {
    now = rule.start();
    rule.count(now, n);
    { rule.holds(now, n, n) } -> std::same_as<bool>;
};

} // namespace foregone
