#pragma once

/// Numbering the classes of a target column, once all rows are read. The categories of an input are numbered
/// in the same way.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows/cut_line.hpp>
#include <foregone/data/csv/rows/distinct.hpp>
#include <foregone/data/csv/rows/look_alike.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone::csv {

struct numbering {
    csv_fault fault{};
    class_table classes{};
    std::size_t labels[most_classes]{}; ///< For each of the distinct values.

    template <class Example>
    constexpr void relabel(Example& row) const {
        row.label = classes.count == 0 ? 0 : labels[row.label];
        if (classes.named) row.targets.cells[0] = static_cast<double>(row.label);
    }
};

/// Sets a class's name from a cell, with its doubled quotes made single.
constexpr void set_name(class_table& table, std::size_t label, const auto& text, const cell& name) {
    std::size_t end = table.starts[label];
    for (std::size_t at = name.first; at < name.last; at += name.quoted && text[at] == '"' ? 2U : 1U)
        table.letters[end++] = text[at];
    table.letters[end++] = 0;
    table.starts[label + 1] = static_cast<std::uint16_t>(end);
}

/// A name that occurs once and is no class: a header's word in the first line, or the start of another's name
/// at the end of the text. Sorting puts other spellings of a name beside it, and a longer name next.
constexpr csv_fault stray_name(const distinct_values& found, distinct_values::range among,
                               const numbering& numbered, std::size_t rows) {
    const bool others_recur = rows > rows_in_a_pattern && rows > among.size();
    for (std::size_t i = among.first; i < among.end; ++i) {
        const occurrence& each = found.seen[found.sorted[i]];
        const std::size_t label = numbered.labels[found.sorted[i]];
        if (each.recurs || (i > among.first && numbered.labels[found.sorted[i - 1]] == label) ||
            (i + 1 < among.end && numbered.labels[found.sorted[i + 1]] == label))
            continue;
        if (each.opens_table && (each.signs == header_signs::weak || others_recur))
            return each.where.has(csv_problem::ambiguous_header);
        if (each.ends_text && label + 1 < numbered.classes.count &&
            found.names().spells(
                each.name, numbered.classes[label + 1].substr(0, each.name.last - each.name.first), false))
            return each.where.has(csv_problem::cut_line);
    }
    return {};
}

/// The later of two names that differ only in what cannot be seen.
constexpr csv_fault look_alike(const distinct_values& found, distinct_values::range among,
                               const numbering& numbered) {
    appearance looks[most_classes]{};
    bool all_plain = true;
    for (std::size_t i = among.first; i < among.end; ++i) {
        const std::size_t one = found.sorted[i];
        looks[i] = appearance_of(found.letters, found.seen[one].name);
        all_plain = all_plain && !looks[i].disguised && !looks[i].decomposed;
        for (std::size_t j = among.first; !all_plain && j < i; ++j)
            if (const std::size_t other = found.sorted[j];
                looks[i].resembles(looks[j]) && numbered.labels[one] != numbered.labels[other])
                return found.seen[one > other ? one : other].where.has(csv_problem::similar_classes);
    }
    return {};
}

/// Numbers some values of `rows` rows in sorted order, or as `known` does. In sorted order, names that differ
/// only in letter case are neighbours, and become one class under the last of their spellings.
template <class Known>
constexpr numbering number_classes(const distinct_values& found, distinct_values::range among, bool named,
                                   const Known& known, std::size_t rows) {
    numbering result;
    class_table& table = result.classes;
    table.named = named;
    std::size_t first_unknown = found.count;
    for (std::size_t i = among.first; i < among.end; ++i) {
        const std::size_t value = found.sorted[i];
        const occurrence& each = found.seen[value];
        const bool respelled =
            named && i > among.first &&
            found.names().compare(each.name, found.letters, found.seen[found.sorted[i - 1]].name) < 2;
        std::size_t label = respelled ? table.count - 1 : table.count++;
        if (named)
            set_name(table, label, found.letters, each.name);
        else
            table.set(label, each.number);
        if constexpr (class_set<Known>) {
            label = known.find(table[label]);
            if (label == known.size() && value < first_unknown) first_unknown = value;
        } else if (const std::string_view name = table[label];
                   name.ends_with('.') && table.find(name.substr(0, name.size() - 1)) < label) {
            result.fault = each.where.has(csv_problem::similar_classes);
            return result;
        }
        result.labels[value] = label;
    }
    if (first_unknown < found.count)
        result.fault = found.seen[first_unknown].where.has(csv_problem::unknown_class);
    if (named && !class_set<Known>) {
        result.fault = stray_name(found, among, result, rows);
        if (result.fault.problem == csv_problem::none) result.fault = look_alike(found, among, result);
    }
    return result;
}

} // namespace foregone::csv
