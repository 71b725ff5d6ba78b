#pragma once

/// Holding rows out for testing. Both parts keep the rows' order, the columns' names, and all the classes and
/// categories.
///
/// 1. Show the rule every row.
/// 2. Ask it of each row in turn where that goes.
/// 3. Copy each row into its part. Its `recording` goes up by the rows left out, so no window spans a gap.
/// 4. Fill in the missing values of both parts again, from the training part.

#include <foregone/data/changed_rows.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/data/filling.hpp>
#include <foregone/data/mistakes.hpp>
#include <foregone/data/split/by_choice.hpp>
#include <foregone/data/split/by_group.hpp>
#include <foregone/data/split/by_row.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone {

template <class R>
concept any_split_rule = split_rule<R> || group_rule<R> || choice_rule<R>;

namespace detail {

enum part : unsigned char { training_part, test_part, neither_part };

/// Two passes over the rows. `Sink` is told the part of each.
template <data_source Data, any_split_rule Rule, class Sink>
struct splitting {
    static constexpr steps counting_cost = group_rule<Rule> ? 40 : 4, placing_cost = counting_cost + 24;

    const Data& data;
    Rule rule;
    Sink sink{};
    bool has_gaps = missing_counts_of(data).filled_cells > 0;

    [[nodiscard]] static constexpr auto start_of([[maybe_unused]] const Rule& rule) {
        if constexpr (group_rule<Rule>)
            return group_table{};
        else
            return rule.start();
    }

    struct state {
        decltype(start_of(std::declval<Rule>())) of_rule;
        Sink sink;
        std::size_t counted = 0, placed = 0;
        std::size_t rows[3]{}, filled_cells[3]{}; ///< For each part.

        [[nodiscard]] constexpr bool fills_both() const {
            if constexpr (requires { of_rule.complete(); })
                if (!of_rule.complete()) return false;
            return rows[training_part] > 0 && rows[test_part] > 0;
        }

        [[nodiscard]] constexpr missing_counts missing_in(part which, missing_counts of_all) const {
            of_all.filled_cells = filled_cells[which];
            return of_all;
        }
    };

    [[nodiscard]] constexpr state start() const { return {start_of(rule), sink}; }
    [[nodiscard]] constexpr bool done(const state& now) const { return now.placed == data.size(); }

    constexpr void advance(state& now, steps budget) const {
        const std::size_t rows = data.size();
        for (; budget > 0 && now.counted < rows; budget -= counting_cost, ++now.counted)
            if constexpr (group_rule<Rule>)
                now.of_rule.add(data.rows[now.counted].group, data.rows[now.counted].label);
            else if constexpr (split_rule<Rule>)
                rule.count(now.of_rule, data.rows[now.counted].label);
        for (; budget > 0 && now.placed < rows; budget -= placing_cost, ++now.placed) {
            const part goes = part_of(now, data.rows[now.placed]);
            ++now.rows[goes];
            now.sink(now.placed, goes);
            if (!has_gaps) continue;
            now.filled_cells[goes] += data.rows[now.placed].filled.size();
            budget -= 8 + steps{Data::inputs} / 16;
        }
    }

    constexpr part part_of(state& now, const auto& row) const {
        if constexpr (group_rule<Rule>) {
            if (now.placed == 0) rule.plan(now.of_rule, data.classes.named);
            group_table::group& own = now.of_rule.groups[now.of_rule.place_of(row.group)];
            const std::size_t k = own.placed++;
            return k < own.for_training ? training_part : k + own.held < own.rows ? neither_part : test_part;
        } else if constexpr (choice_rule<Rule>) {
            return rule.chooses(now.of_rule, row.group) ? test_part : training_part;
        } else {
            return rule.holds(now.of_rule, now.placed, row.label) ? test_part : training_part;
        }
    }
};

template <std::size_t Rows>
struct parts_of_rows {
    part of[Rows]{};

    constexpr void operator()(std::size_t row, part goes) { of[row] = goes; }
};

template <const auto& Data, auto Rule>
inline constexpr splitting<std::remove_cvref_t<decltype(Data)>, std::remove_cv_t<decltype(Rule)>,
                           parts_of_rows<Data.size()>>
    splitting_job{Data, Rule};

/// Step 3. Each function that returns the rows costs g++ a copy of them, so data without missing
/// values comes straight from here.
template <const auto& Data, auto Rule, part Which>
constexpr auto make_part(std::false_type /*refills*/) {
    using source = std::remove_cvref_t<decltype(Data)>;
    constexpr auto& end = run_sliced<splitting_job<Data, Rule>>;
    constexpr std::size_t all = Data.size();
    dataset<typename source::scalar, end.rows[Which], source::inputs, source::targets,
            decltype(source::classes), categories_in_type<source>>
        copy{{},
             Data.classes,
             column_names_of(Data).inputs,
             column_names_of(Data).outputs,
             categorical_inputs_of(Data),
             end.missing_in(Which, missing_counts_of(Data))};
    for (std::uint32_t from = 0, to = 0, left_out = 0; from < all; ++from)
        if (end.sink.of[from] == Which)
            (copy.rows[to++] = Data.rows[from]).recording += left_out;
        else
            ++left_out;
    return copy;
}

template <const auto& Data, auto Rule, part Which>
// NOLINTNEXTLINE(modernize-avoid-c-style-cast): it takes the enumerator for one
inline constexpr auto unfilled_part = make_part<Data, Rule, Which>(std::false_type{});

/// Step 4.
template <const auto& Data, auto Rule, part Which>
constexpr auto make_part(std::true_type /*refills*/) {
    return with_rows_changed<unfilled_part<Data, Rule, Which>,
                             filler_from<unfilled_part<Data, Rule, training_part>>>();
}

/// The `error` for a rule that cannot split the data, or `nullptr`.
template <const auto& Data, auto Rule>
constexpr auto split_mistake() {
    using rule = std::remove_cv_t<decltype(Rule)>;
    if constexpr (!any_split_rule<rule>)
        return error<not_a_split_rule<rule>>;
    else if constexpr (constexpr auto& end = run_sliced<splitting_job<Data, Rule>>; end.fills_both())
        return nullptr;
    else if constexpr (std::is_same_v<rule, by_group>)
        return error<too_few_groups<groups_in_all<end.of_rule.count>>>;
    else if constexpr (requires { requires !run_sliced<splitting_job<Data, Rule>>.of_rule.complete(); })
        return error<no_such_group<rule>>;
    else
        return error<cannot_split<rows_in_all<Data.size()>, rows_held_out<end.rows[test_part]>>>;
}

struct refused_parts {
    static constexpr refused train{};
    static constexpr refused test{};
};

} // namespace detail

/// The parts are static members, because Clang 14 takes no member of an object as a template argument.
template <const auto& Data, auto Rule>
struct split_parts {
    using refills = std::bool_constant<(missing_counts_of(Data).filled_cells > 0)>;

    static constexpr auto train = detail::make_part<Data, Rule, detail::training_part>(refills{});
    static constexpr auto test = detail::make_part<Data, Rule, detail::test_part>(refills{});
};

/// `constexpr auto parts = split<data, stratified{0.2}>()` gives `parts.train` and `parts.test`.
template <const auto& Data, auto Rule = stratified{}>
[[nodiscard]] constexpr auto split() {
    if constexpr (constexpr auto mistake = data_mistake<Data>(); a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return detail::refused_parts{};
    } else if constexpr (constexpr auto of_rule = detail::split_mistake<Data, Rule>();
                         a_mistake<decltype(of_rule)>) {
        refuse(of_rule);
        return detail::refused_parts{};
    } else {
        return split_parts<Data, Rule>{};
    }
}

/// False, with both parts empty, when the storage was too small or the rule would have left a part empty.
template <class View>
struct [[nodiscard]] split_views {
    View train;
    View test;

    constexpr explicit operator bool() const { return test.size() != 0; }
};

/// The same split, copied into an array or container of at least `data.size()` other examples. The rule runs
/// twice: first to count the parts.
template <data_source Data, class Storage, any_split_rule Rule = stratified>
constexpr split_views<view_of_data<Data>> split(const Data& data, Storage& storage, const Rule& rule = {}) {
    using enum detail::part;
    const auto run = [&]<class Sink>(const Sink& sink) {
        return run_whole(detail::splitting<Data, Rule, Sink>{data, rule, sink});
    };
    auto* const first = detail::first_of(storage);
    const auto end = run([](std::size_t, detail::part) {});
    if (!end.fills_both() || detail::length(storage) < data.size() || first == &data.rows[0]) return {};
    const std::size_t kept = end.rows[training_part], held = end.rows[test_part];
    std::size_t placed[3]{};
    run([&](std::size_t row, detail::part goes) {
        if (const std::size_t at = placed[goes]++; goes != neither_part)
            (first[goes == test_part ? kept + at : at] = data.rows[row]).recording +=
                static_cast<std::uint32_t>(row - at);
    });

    split_views<view_of_data<Data>> parts{view_like(data, first, kept), view_like(data, first + kept, held)};
    const missing_counts missing = missing_counts_of(data);
    parts.train.missing = end.missing_in(training_part, missing);
    parts.test.missing = end.missing_in(test_part, missing);
    if (missing.filled_cells > 0) {
        const detail::filler<Data::inputs> fill{fill_values(parts.train), missing.mirrored};
        for (std::size_t r = 0; r < kept + held; ++r) fill(first[r]);
    }
    return parts;
}

} // namespace foregone
