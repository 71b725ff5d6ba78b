#pragma once

/// Rules that keep neighbouring rows together. Rows of one recording resemble each other, so a model that has
/// seen some of them is not tested by the others.

#include <foregone/data/split/by_row.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/packed_names.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// The groups of some rows, in a hash table of a fixed size. A group that finds no free place near its own
/// shares that one, and the two then stay together, which leaks nothing.
struct group_table {
    static constexpr std::size_t capacity = 1024, probes = 8, mixed_classes = most_classes;

    struct group {
        std::uint32_t id = 0;
        std::size_t label = 0; ///< That of all its rows, or `mixed_classes`.
        std::size_t rows = 0;
        std::size_t for_training = 0; ///< The first so many rows,
        std::size_t held = 0;         ///< and the last so many.
        std::size_t placed = 0;
    };

    group groups[capacity]{};
    std::uint16_t used[capacity]{}; ///< Their places, in the order of their first rows.
    std::size_t count = 0, rows = 0;

    [[nodiscard]] constexpr group& operator[](std::size_t k) { return groups[used[k]]; }

    /// Fibonacci hashing, which spreads consecutive numbers evenly.
    [[nodiscard]] constexpr std::size_t place_of(std::uint32_t id) const {
        const std::size_t home = std::uint32_t{id * 0x9e3779b9U} / (UINT32_MAX / capacity + 1);
        for (std::size_t k = 0; k < probes; ++k)
            if (const std::size_t at = (home + k) % capacity; groups[at].rows == 0 || groups[at].id == id)
                return at;
        return home;
    }

    constexpr void add(std::uint32_t id, std::size_t label) {
        const std::size_t at = place_of(id);
        group& found = groups[at];
        if (found.rows == 0) {
            found = {id, label % most_classes};
            used[count++] = static_cast<std::uint16_t>(at);
        }
        if (found.label != label) found.label = mixed_classes;
        found.for_training = ++found.rows;
        ++rows;
    }
};

/// Holds out the last rows of each group, which are taken to be in the order of time. The `gap` rows before
/// them go to neither part.
struct by_time {
    double share = 0.2_double;
    std::size_t gap = 0;

    constexpr void plan(group_table& table, bool /*classes_are_named*/) const {
        const stratified rounding{share};
        for (std::size_t k = 0, before = 0; k < table.count; before += table[k++].rows) {
            group_table::group& each = table[k];
            each.held = rounding.held_of(before + each.rows) - rounding.held_of(before);
            each.for_training = each.rows - each.held;
            if (each.held > 0) each.for_training -= detail::smaller(gap, each.for_training);
        }
    }
};

/// Holds out whole groups, with about a share of the rows. It goes through them in a random order, and takes
/// each that brings it nearer to that share:
///
/// 1. of the group's class, where all of a group is one class;
/// 2. of all rows, from classes that are still short of theirs;
/// 3. of all rows, even if it is the last group of its class, where classes are numbers and may be
///    quantities.
struct by_group {
    double share = 0.2_double;
    seed from{};

    constexpr void plan(group_table& table, bool classes_are_named) const {
        struct tally {
            std::size_t rows = 0, held = 0, groups_left = 0;
        };
        tally classes[most_classes + 1]{};
        tally all{table.rows, 0, table.count};
        random_source random{from};
        for (std::size_t k = 0; k < table.count; ++k) {
            classes[table[k].label].rows += table[k].rows;
            ++classes[table[k].label].groups_left;
            const std::uint16_t next = table.used[k];
            std::uint16_t& other = table.used[random.below(k + 1)];
            table.used[k] = other;
            other = next;
        }

        const stratified rounding{share};
        if (rounding.held_of(all.rows) == 0) return;
        for (int pass = 1; pass <= (classes_are_named ? 2 : 3); ++pass)
            for (std::size_t k = 0; k < table.count && all.groups_left > 1; ++k) {
                group_table::group& each = table[k];
                tally& own = classes[each.label];
                const tally& aim = pass == 1 ? own : all;
                const bool nearer =
                    2 * aim.held + each.rows < 2 * rounding.held_of(aim.rows) || (pass > 1 && all.held == 0);
                const bool needed = own.groups_left == 1 && each.label != group_table::mixed_classes;
                if (each.held > 0 || !nearer ||
                    (pass < 3 && (needed || own.held > rounding.held_of(own.rows))))
                    continue;
                each.held = each.rows;
                each.for_training = 0;
                own.held += each.rows, all.held += each.rows;
                --own.groups_left, --all.groups_left;
            }
    }
};

/// `plan` says of each group how many of its rows are `for_training`, and how many are `held`.
template <class R>
concept group_rule = requires(const R& rule, group_table& table) { rule.plan(table, true); };

} // namespace foregone
