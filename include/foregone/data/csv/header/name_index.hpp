#pragma once

/// Finding a column by its name, and the fingerprint of the names that were chosen.

#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/model/names.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone::csv {

/// The cells of the table's first line, in a hash table, so that a wide header costs no more than its length.
template <class Text>
struct name_index {
    static constexpr std::uint32_t buckets = 251; ///< A prime, and about a quarter of `most_csv_columns`.

    scanner<Text> file;
    cell cells[most_csv_columns]{};
    std::uint32_t hashes[most_csv_columns]{};
    std::uint16_t latest[buckets]{};           ///< For each bucket, the last column in it, from 1;
    std::uint16_t earlier[most_csv_columns]{}; ///< for each column, the one before it in its bucket.

    /// Blind to quotes, which may be doubled, and to the bit that tells a letter's case.
    static constexpr std::uint32_t hash(const auto& letters, std::size_t first, std::size_t last) {
        fnv_hash sum;
        for (; first < last; ++first)
            if (letters[first] != '"') sum.add(static_cast<char>(letters[first] | ('a' - 'A')));
        return sum.value;
    }

    constexpr void index(std::size_t column) {
        hashes[column] = hash(file.text, cells[column].first, cells[column].last);
        std::uint16_t& chain = latest[hashes[column] % buckets];
        earlier[column] = chain;
        chain = static_cast<std::uint16_t>(column + 1);
    }

    /// The names so far, followed by that of one more column. Weights files hold this, so it can never
    /// change.
    [[nodiscard]] constexpr column_names append(column_names names, std::size_t column) const {
        const std::uint32_t mixed = (names.fingerprint ^ hashes[column]) * fnv_hash::prime;
        return {(mixed ^ (mixed >> 15)) | 1};
    }

    /// The column of this name, from 1. The exact name comes before one in another letter case. A name from
    /// another header may still have its quotes doubled.
    [[nodiscard]] constexpr csv_fault find(std::string_view name) const {
        for (const bool exactly : {true, false}) {
            std::size_t match = 0;
            for (std::size_t n = latest[hash(name, 0, name.size()) % buckets]; n != 0; n = earlier[n - 1]) {
                const cell& each = cells[n - 1];
                if (!file.spells(each, name, exactly) &&
                    (exactly || !file.spells({each.first, each.last}, name, false)))
                    continue;
                if (match != 0) return {csv_problem::repeated_column, 0, match};
                match = n;
            }
            if (match != 0) return {csv_problem::none, 0, match};
        }
        return {csv_problem::missing_column};
    }
};

} // namespace foregone::csv
