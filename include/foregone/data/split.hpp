#pragma once

/// Holding rows out for testing. Both parts keep the rows' order, the columns' names and all the classes.
///
/// 1. Show the rule the label of every row.
/// 2. Ask it of each row in turn whether that is held out.
/// 3. Copy each row into its part.

#include <foregone/data/classes.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/data/mistakes.hpp>
#include <foregone/math/random.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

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

    [[nodiscard]] constexpr std::size_t held_of(std::size_t rows) const {
        return step == 0 || rows <= first ? 0 : (rows - first - 1) / step + 1;
    }

    struct state {};

    [[nodiscard]] static constexpr state start() { return {}; }
    static constexpr void count(state&, std::size_t) {}
    constexpr bool holds(state&, std::size_t row, std::size_t) const {
        return row >= first && (row - first) % step == 0;
    }
};

/// `held_of` says how many rows `holds` will pick, so that the parts' types are known beforehand.
template <class R>
concept split_rule = requires(const R& rule, typename R::state& now, std::size_t n) {
    { rule.held_of(n) } -> std::same_as<std::size_t>;
    now = rule.start();
    rule.count(now, n);
    { rule.holds(now, n, n) } -> std::same_as<bool>;
};

namespace detail {

/// Two passes over the rows. `Sink` is told of each row whether it is held out.
template <data_source Data, split_rule Rule, class Sink>
struct splitting {
    const Data& data;
    Rule rule;
    Sink sink{};

    struct state {
        typename Rule::state of_rule;
        Sink sink;
        std::size_t counted = 0;
        std::size_t assigned = 0;
    };

    [[nodiscard]] constexpr state start() const { return {rule.start(), sink}; }
    [[nodiscard]] constexpr bool done(const state& now) const { return now.assigned == data.size(); }

    constexpr void advance(state& now, steps budget) const {
        const std::size_t rows = data.size();
        for (; budget > 0 && now.counted < rows; budget -= 4)
            rule.count(now.of_rule, data.rows[now.counted++].label);
        for (; budget > 0 && now.assigned < rows; budget -= 24, ++now.assigned)
            now.sink(now.assigned, rule.holds(now.of_rule, now.assigned, data.rows[now.assigned].label));
    }
};

template <std::size_t Rows>
struct held_rows {
    bool held[Rows]{};

    constexpr void operator()(std::size_t row, bool is_held) { held[row] = is_held; }
};

template <const auto& Data, auto Rule>
inline constexpr splitting<std::remove_cvref_t<decltype(Data)>, std::remove_cv_t<decltype(Rule)>,
                           held_rows<Data.size()>>
    splitting_job{Data, Rule};

template <const auto& Data, auto Rule, bool Held>
constexpr auto part_of() {
    using source = std::remove_cvref_t<decltype(Data)>;
    constexpr std::size_t all = Data.size();
    constexpr std::size_t rows = Held ? Rule.held_of(all) : all - Rule.held_of(all);
    dataset<typename source::scalar, rows, source::inputs, source::targets, decltype(source::classes)> part{
        {}, Data.classes, column_names_of(Data).inputs, column_names_of(Data).outputs};
    for (std::size_t from = 0, to = 0; from < all; ++from)
        if (run_sliced<splitting_job<Data, Rule>>.sink.held[from] == Held) part.rows[to++] = Data.rows[from];
    return part;
}

struct refused_parts {
    static constexpr refused train{};
    static constexpr refused test{};
};

} // namespace detail

/// The parts are static members, because Clang 14 takes no member of an object as a template argument.
template <const auto& Data, auto Rule>
struct split_parts {
    static constexpr auto train = detail::part_of<Data, Rule, false>();
    static constexpr auto test = detail::part_of<Data, Rule, true>();
};

/// `constexpr auto parts = split<data, stratified{0.2}>()` gives `parts.train` and `parts.test`.
template <const auto& Data, auto Rule = stratified{}>
[[nodiscard]] constexpr auto split() {
    if constexpr (constexpr auto mistake = data_mistake<Data>(); a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return detail::refused_parts{};
    } else if constexpr (!split_rule<std::remove_cv_t<decltype(Rule)>>) {
        refuse(error<not_a_split_rule<decltype(Rule)>>);
        return detail::refused_parts{};
    } else if constexpr (constexpr std::size_t held = Rule.held_of(Data.size());
                         held == 0 || held == Data.size()) {
        refuse(error<cannot_split<rows_in_all<Data.size()>, rows_held_out<held>>>);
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

/// The same split, copied into an array or container of at least `data.size()` other examples.
template <data_source Data, class Storage, split_rule Rule = stratified>
constexpr split_views<data_view<typename Data::scalar, Data::inputs, Data::targets, decltype(Data::classes)>>
split(const Data& data, Storage& storage, const Rule& rule = {}) {
    auto* const first = detail::first_of(storage);
    const std::size_t held = rule.held_of(data.size());
    const std::size_t kept = data.size() - held;
    if (held == 0 || kept == 0 || detail::length(storage) < data.size() || first == &data.rows[0]) return {};
    auto copy = [&data, train = first, test = first + kept](std::size_t row, bool is_held) mutable {
        *(is_held ? test : train)++ = data.rows[row];
    };
    run_whole(detail::splitting<Data, Rule, decltype(copy)>{data, rule, copy});
    const auto [inputs, targets] = column_names_of(data);
    return {{first, kept, data.classes, inputs, targets},
            {first + kept, held, data.classes, inputs, targets}};
}

} // namespace foregone
