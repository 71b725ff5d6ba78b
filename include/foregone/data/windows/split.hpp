#pragma once

/// Splitting windows. Any rule may choose the test part. Each training window that shares a sample with a
/// test window, its target included, then goes to neither part. Only places are copied.

#include <foregone/data/split.hpp>
#include <foregone/data/split/by_group.hpp>
#include <foregone/data/windows/placing.hpp>
#include <foregone/data/windows/view.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The default for windows. It takes each class of each group for a group of its own. Then it is `by_group`
/// if that leaves some of each class in both parts, and else `by_time`.
struct by_recording {
    double share = 0.2_double;
    seed from{};

    constexpr void plan(group_table& table, bool classes_are_named) const {
        by_group{share, from}.plan(table, classes_are_named);
        bool trained[most_classes + 1]{}, tested[most_classes + 1]{};
        for (std::size_t k = 0; k < table.count; ++k)
            (table[k].held > 0 ? tested : trained)[table[k].label] = true;
        constexpr std::size_t mixed = group_table::mixed_classes;
        bool whole_groups = true;
        for (std::size_t label = 0; label <= mixed; ++label)
            whole_groups =
                whole_groups && (trained[label] || trained[mixed]) == (tested[label] || tested[mixed]);
        if (!whole_groups) by_time{share}.plan(table, classes_are_named);
    }
};

namespace detail {

/// What a rule looks at, without the cost of putting each window together.
template <window_source Windows>
struct window_labels {
    using scalar = float;
    static constexpr std::size_t inputs = 1, targets = 1;

    struct maker {
        const Windows& all;
        bool classes_apart;

        constexpr example<float, 1, 1> operator[](std::size_t r) const {
            const std::size_t label = all.rows.samples[all.rows.end_of(r) - 1].label;
            const std::uint32_t group = all.rows.places[r].group;
            return {{},
                    {},
                    label,
                    classes_apart ? static_cast<std::uint32_t>(group * most_classes + label) : group};
        }
    };

    maker rows;
    const decltype(Windows::classes)& classes = rows.all.classes;

    [[nodiscard]] constexpr std::size_t size() const { return rows.all.size(); }
};

/// Gathers the training windows at the start of its `places`, and the test windows from `first_held` on.
/// Windows come in the order of their samples, so overlapping ones are neighbours.
template <window_source Windows, class Places>
struct window_parts {
    const Windows* all;
    std::size_t first_held;
    Places places{};
    std::size_t kept = 0, held = 0, end_of_held = 0;

    constexpr void operator()(std::size_t r, part goes) {
        const window_place place = all->rows.places[r];
        if (goes == training_part && place.first >= end_of_held) places.cells[kept++] = place;
        if (goes != test_part) return;
        while (kept > 0 &&
               places.cells[kept - 1].first + places.cells[kept - 1].length + all->rows.ahead > place.first)
            --kept;
        places.cells[first_held + held++] = place;
        end_of_held = all->rows.end_of(r);
    }

    [[nodiscard]] constexpr Windows train() const { return all->at(+places.cells, kept); }
    [[nodiscard]] constexpr Windows test() const { return all->at(places.cells + first_held, held); }
};

template <window_source Windows, class Rule>
constexpr window_labels<Windows> labels_for(const Windows& all, const Rule& /*rule*/) {
    return {{all, std::is_same_v<Rule, by_recording> && all.keeps_class}};
}

template <const auto& Data, auto Rule>
inline constexpr auto labels_of = labels_for(Data, Rule);

template <const auto& Data, auto Rule, class Windows = std::remove_cvref_t<decltype(Data)>>
inline constexpr splitting<window_labels<Windows>, std::remove_cv_t<decltype(Rule)>,
                           window_parts<Windows, place_array<Data.size()>>>
    window_splitting_job{labels_of<Data, Rule>,
                         Rule,
                         {&Data, run_sliced<splitting_job<labels_of<Data, Rule>, Rule>>.rows[training_part]}};

} // namespace detail

FOREGONE_MISTAKE(all_windows_overlap,
                 "each training window overlaps a test window; split by_time or by_group, or record more");

template <const auto& Data, auto Rule>
struct split_windows {
    static constexpr auto train = run_sliced<detail::window_splitting_job<Data, Rule>>.sink.train();
    static constexpr auto test = run_sliced<detail::window_splitting_job<Data, Rule>>.sink.test();
};

template <const auto& Data, auto Rule = by_recording{}>
    requires window_source<std::remove_cvref_t<decltype(Data)>>
[[nodiscard]] constexpr auto split() {
    if constexpr (constexpr auto mistake = detail::split_mistake<detail::labels_of<Data, Rule>, Rule>();
                  a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return detail::refused_parts{};
    } else if constexpr (run_sliced<detail::window_splitting_job<Data, Rule>>.sink.kept == 0) {
        refuse(error<all_windows_overlap<rows_in_all<Data.size()>>>);
        return detail::refused_parts{};
    } else {
        return split_windows<Data, Rule>{};
    }
}

/// The same split, in an array or a container of at least `data.size()` other places.
template <window_source Data, class Storage, any_split_rule Rule = by_recording>
constexpr split_views<Data> split(const Data& data, Storage& storage, const Rule& rule = {}) {
    const auto labels = detail::labels_for(data, rule);
    const auto run = [&]<class Sink>(const Sink& sink) {
        return run_whole(detail::splitting<detail::window_labels<Data>, Rule, Sink>{labels, rule, sink});
    };
    window_place* const places = detail::first_of(storage);
    const auto counted = run([](std::size_t, detail::part) {});
    if (!counted.fills_both() || detail::length(storage) < data.size() || places == data.rows.places)
        return {};
    const auto parts = run(detail::window_parts<Data, detail::place_pointer>{
                               &data, counted.rows[detail::training_part], {places}})
                           .sink;
    if (parts.kept == 0) return {};
    return {parts.train(), parts.test()};
}

} // namespace foregone
