#pragma once

/// The different names or whole numbers in some columns, as the rows come by. Their order is known only at
/// the end, so each row first gets the position of its value in the order of first occurrence.

#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/header/numbered.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/model/packed_names.hpp>

#include <cstddef>

namespace foregone::csv {

/// As in a `csv_fault`.
struct position {
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t file = 0;

    [[nodiscard]] constexpr csv_fault has(csv_problem problem) const { return {problem, line, column, file}; }
};

/// Where a value was first seen. Values are ordered by `number` and then by `name`. A class has one of the
/// two, and a category has both: its input, and its name.
struct occurrence {
    cell name{};
    long long number = 0;
    position where{};
    bool recurs = false;
    bool ends_text = false;                  ///< No line end follows, so it may be cut short.
    bool opens_table = false;                ///< Its line was taken for data, but may be a header,
    header_signs signs = header_signs::none; ///< as these suggest.
};

struct distinct_values {
    std::size_t count = 0;
    occurrence seen[most_classes]{};
    unsigned char sorted[most_classes]{}; ///< Positions in `seen`.
    std::size_t latest = 0; ///< Where in `sorted` the next search starts: a log stays in one class for long.
    char letters[most_class_letters]{}; ///< Copies of the names, which may come from several files.
    std::size_t length = 0;

    [[nodiscard]] constexpr scanner<char[most_class_letters]> names() const { return {letters, length}; }

    /// The position of a value in `seen`, by binary search. A new one is added; `most_classes` means that
    /// there is no room.
    template <class Text>
    constexpr std::size_t note(const scanner<Text>& file, const cell& name, long long number,
                               const position& where) {
        std::size_t low = 0;
        for (std::size_t high = count, middle = latest; low < high; middle = (low + high) / 2) {
            occurrence& each = seen[sorted[middle]];
            const long long order = number != each.number     ? number - each.number
                                    : name.first == name.last ? 0
                                                              : file.compare(name, letters, each.name);
            if (order == 0) {
                each.recurs = true;
                return sorted[latest = middle];
            }
            if (order < 0)
                high = middle;
            else
                low = middle + 1;
        }
        const std::size_t end = length + (name.last - name.first);
        if (count == most_classes || end + count >= most_class_letters) return most_classes;
        for (std::size_t i = count; i > low; --i) sorted[i] = sorted[i - 1];
        sorted[low] = static_cast<unsigned char>(count);
        seen[count] = {{length, end, name.quoted}, number, where};
        for (std::size_t at = name.first; at < name.last; ++at) letters[length++] = file.text[at];
        return count++;
    }

    /// The values from `first` up to `end` of `sorted`.
    struct range {
        std::size_t first = 0, end = 0;

        [[nodiscard]] constexpr std::size_t size() const { return end - first; }
    };

    /// Those that have the same number as the value at `first`.
    [[nodiscard]] constexpr range run_from(std::size_t first) const {
        std::size_t end = first;
        while (end < count && seen[sorted[end]].number == seen[sorted[first]].number) ++end;
        return {first, end};
    }

    [[nodiscard]] constexpr const occurrence& earliest(range among) const {
        std::size_t least = most_classes;
        for (std::size_t i = among.first; i < among.end; ++i) least = sorted[i] < least ? sorted[i] : least;
        return seen[least];
    }
};

} // namespace foregone::csv
