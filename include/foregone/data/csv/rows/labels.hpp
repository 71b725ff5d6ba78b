#pragma once

/// The classes of a target column. Their order is known only at the end, so each row first gets the number of
/// its class in the order of first occurrence, which a `numbering` then turns into its label.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows/look_alike.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone::csv {

enum class target_kind : unsigned char { undecided, names, whole_numbers, numbers };

/// Where a name or a number was first seen.
struct occurrence {
    cell name{};
    long long number = 0;
    std::size_t line = 0;
};

struct distinct_values {
    target_kind kind = target_kind::undecided;
    std::size_t column = 0;
    std::size_t count = 0;
    occurrence seen[most_classes]{};
    unsigned char sorted[most_classes]{}; ///< Positions in `seen`.
    std::size_t latest = 0; ///< Where in `sorted` the next search starts: a log stays in one class for long.

    /// The position of a name or number in `seen`, by binary search. A new one is added; `most_classes` means
    /// that there is no room.
    template <class Text>
    constexpr std::size_t note(const scanner<Text>& file, const occurrence& next) {
        std::size_t low = 0;
        for (std::size_t high = count, middle = latest; low < high; middle = (low + high) / 2) {
            const long long order = kind == target_kind::names
                                        ? file.compare(next.name, seen[sorted[middle]].name)
                                        : next.number - seen[sorted[middle]].number;
            if (order == 0) return sorted[latest = middle];
            if (order < 0)
                high = middle;
            else
                low = middle + 1;
        }
        if (count == most_classes) return most_classes;
        for (std::size_t i = count; i > low; --i) sorted[i] = sorted[i - 1];
        sorted[low] = static_cast<unsigned char>(count);
        seen[count] = next;
        return count++;
    }
};

struct numbering {
    csv_fault fault{};
    class_table classes{};
    std::size_t labels[most_classes]{}; ///< For each of the distinct values.

    /// Whether no other of the `count` distinct values is the same class in another letter case.
    [[nodiscard]] constexpr bool has_one_spelling(std::size_t value, std::size_t count) const {
        for (std::size_t other = 0; other < count; ++other)
            if (other != value && labels[other] == labels[value]) return false;
        return true;
    }

    template <class Example>
    constexpr void relabel(Example& row) const {
        row.label = classes.count == 0 ? 0 : labels[row.label];
        if (classes.named) row.targets.cells[0] = static_cast<double>(row.label);
    }
};

/// Sets a class's name from a cell, with its doubled quotes made single. False if there is no room.
template <class Text>
constexpr bool set_name(class_table& table, std::size_t label, const scanner<Text>& file, const cell& name) {
    std::size_t end = table.starts[label];
    if (end + (name.last - name.first) >= most_class_letters) return false;
    for (std::size_t at = name.first; at < name.last; at += name.quoted && file.text[at] == '"' ? 2U : 1U)
        table.letters[end++] = file.text[at];
    table.letters[end++] = 0;
    table.starts[label + 1] = static_cast<std::uint16_t>(end);
    return true;
}

/// The first occurrence of a name that looks like that of an earlier class, or else `found.count`.
template <class Text>
constexpr std::size_t first_look_alike(const Text& text, const distinct_values& found,
                                       const numbering& numbered) {
    appearance looks[most_classes]{};
    bool all_plain = true;
    for (std::size_t i = 0; i < found.count; ++i) {
        looks[i] = appearance_of(text, found.seen[i].name);
        all_plain = all_plain && !looks[i].disguised && !looks[i].decomposed;
        for (std::size_t j = 0; !all_plain && j < i; ++j)
            if (looks[i].resembles(looks[j]) && numbered.labels[i] != numbered.labels[j]) return i;
    }
    return found.count;
}

/// Numbers the classes in sorted order, or as `known` does. In sorted order, names that differ only in letter
/// case are neighbours, and become one class under the last of their spellings.
template <class Text, class Known>
constexpr numbering number_classes(const scanner<Text>& file, const distinct_values& found,
                                   const Known& known) {
    numbering result;
    if (found.kind != target_kind::names && found.kind != target_kind::whole_numbers) return result;
    class_table& table = result.classes;
    table.named = found.kind == target_kind::names;
    for (std::size_t i = 0; i < found.count; ++i) {
        const occurrence& each = found.seen[found.sorted[i]];
        const bool respelled =
            table.named && i > 0 && file.compare(each.name, found.seen[found.sorted[i - 1]].name) < 2;
        std::size_t label = respelled ? table.count - 1 : table.count++;
        if (!table.named)
            table.set(label, each.number);
        else if (!set_name(table, label, file, each.name))
            return {{csv_problem::too_many_classes, each.line, found.column}};
        if constexpr (class_set<Known>) {
            label = known.find(table[label]);
            if (label == known.size() && (result.fault.line == 0 || each.line < result.fault.line))
                result.fault = {csv_problem::unknown_class, each.line, found.column};
        } else if (const std::string_view name = table[label];
                   name.ends_with('.') && table.find(name.substr(0, name.size() - 1)) < label) {
            return {{csv_problem::similar_classes, each.line, found.column}};
        }
        result.labels[found.sorted[i]] = label;
    }
    return result;
}

} // namespace foregone::csv
