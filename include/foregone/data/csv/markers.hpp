#pragma once

/// The markers of missing values that the options declare, and what becomes of a cell that holds one.

#include <foregone/data/csv/cells/number.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/words.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/real.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone::csv {

/// A bit for each option that lists markers.
using option_set = std::uint16_t;
inline constexpr std::size_t most_marker_options = 16;

struct marker {
    enum class kind : unsigned char { number, word, usual_words };

    kind is = kind::number;
    treatment then = treatment::none;
    option_set option = 0;
    double number = 0;
    std::string_view word{};
};

template <std::size_t Capacity>
struct marker_list {
    static constexpr bool empty = Capacity == 0;

    marker all[empty ? 1 : Capacity]{};
    std::size_t count = 0;
    option_set last_option = 0;
    option_set everywhere = 0; ///< The options that choose no columns,
    option_set all_real = 0;   ///< and those which say that every number is real.

    constexpr option_set begin_option(treatment then, bool in_all_columns, bool lists_nothing) {
        last_option = static_cast<option_set>(last_option == 0 ? 1 : last_option << 1);
        if (in_all_columns) everywhere |= last_option;
        if (lists_nothing && then == treatment::real_value)
            all_real |= last_option;
        else if (lists_nothing)
            all[count++] = {marker::kind::usual_words, then, last_option};
        return last_option;
    }

    constexpr void add(real number, treatment then, option_set option) {
        all[count++] = {marker::kind::number, then, option, number.value};
    }
    constexpr void add(std::integral auto number, treatment then, option_set option) {
        add(real{static_cast<double>(number)}, then, option);
    }

    /// A word that spells a number stands for it in any spelling.
    constexpr void add(std::string_view word, treatment then, option_set option) {
        if (double number = 0;
            holds_number(scanner<std::string_view>{word, word.size()}, {0, word.size()}, number))
            add(real{number}, then, option);
        else
            all[count++] = {marker::kind::word, then, option, 0, word};
    }
    template <std::size_t Size>
    constexpr void add(const fixed_string<Size>& word, treatment then, option_set option) {
        add(std::string_view(word.data()), then, option);
    }

    /// Of a number in a column that these options have `chosen`.
    [[nodiscard]] constexpr treatment treatment_of(double number, option_set chosen) const {
        const treatment listed = strongest(chosen, [number](const marker& each) {
            return each.is == marker::kind::number && each.number == number;
        });
        return listed == treatment::none && ((chosen | everywhere) & all_real) != 0 ? treatment::real_value
                                                                                    : listed;
    }

    /// "None" is not among the usual words, because it is so often a category.
    template <class Text>
    [[nodiscard]] constexpr treatment treatment_of(const scanner<Text>& file, const cell& found,
                                                   option_set chosen) const {
        if (double number = 0; holds_number(file, found, number)) return treatment_of(number, chosen);
        return strongest(chosen, [&](const marker& each) {
            if (each.is != marker::kind::usual_words)
                return each.is == marker::kind::word && file.spells(found, each.word, false);
            return found.first == found.last ||
                   (is_missing_value(file, found) && !file.spells(found, "none", false));
        });
    }

private:
    [[nodiscard]] constexpr treatment strongest(option_set chosen, const auto& matches) const {
        treatment found = treatment::none;
        for (std::size_t m = 0; m < count; ++m)
            if ((all[m].option & (chosen | everywhere)) != 0 && matches(all[m]))
                found = detail::larger(found, all[m].then);
        return found;
    }
};

} // namespace foregone::csv
