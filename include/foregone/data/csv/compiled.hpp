#pragma once

/// `read_csv<text, options...>()`: the compiler reads the file.
///
/// Each slice leaves only the rows that it read itself in its state, so nothing that grows is copied from
/// slice to slice. The last one knows the row count and the classes, which make the data set's type; the rows
/// are then gathered from the states of all.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/layout.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows.hpp>
#include <foregone/data/csv/table.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

namespace csv {

template <class Reader, class Example, std::size_t Capacity>
struct chunked_reading {
    Reader reader;
    char mark;

    struct state {
        progress so_far;
        std::size_t count = 0;
        Example rows[Capacity]{};
    };

    [[nodiscard]] constexpr state start() const { return {reader.start(mark)}; }
    [[nodiscard]] constexpr bool done(const state& now) const { return reader.done(now.so_far); }

    constexpr void advance(state& now, steps budget) const {
        progress& so_far = now.so_far;
        now.count = 0;
        for (so_far.spent = 0; so_far.spent < budget && now.count < Capacity && !reader.done(so_far);) {
            if (reader.skip_line(so_far)) continue;
            if (so_far.rows == most_csv_rows)
                so_far.fault = {csv_problem::too_many_rows, so_far.place.line};
            else
                reader.read(so_far, now.rows[now.count++]);
        }
    }
};

/// The letters of a `char` array or of a `fixed_string`.
template <std::size_t Size>
constexpr const auto& letters_of(const char (&text)[Size]) {
    return text;
}
template <std::size_t Size>
constexpr const auto& letters_of(const fixed_string<Size>& text) {
    return text.letters;
}

/// The stages of reading one text. Each is a constant of its own, evaluated only if those before it succeed.
template <const auto& Text, option... Options>
struct stages {
    using text = char[sizeof Text];
    static constexpr const text& letters = letters_of(Text);
    static constexpr std::size_t size = sizeof Text - (letters[sizeof Text - 1] == 0);

    static constexpr auto wishes = request_of(Options.value...);
    static constexpr auto known = given_classes(Options.value...);
    static constexpr table_search<text> search{{letters, size, wishes.separator}, wishes.key()};
    static constexpr layout plan = planner(letters, size, run_sliced<search>.table, wishes).make();

    /// Without a target column, the inputs are the targets too.
    static constexpr std::size_t targets = plan.targets == 0 ? plan.inputs : plan.targets;
    using reader = row_reader<text, std::remove_const_t<decltype(known)>>;
};

template <class Stages>
constexpr auto reading_of() {
    // No row takes fewer bytes than twice its cells in use, or fewer steps than this.
    constexpr std::size_t in_file = Stages::size / (2 * (Stages::plan.inputs + Stages::plan.targets)) + 1;
    constexpr std::size_t in_slice = slice_budget / (250 + 16 * Stages::plan.inputs) + 1;
    using row = example<double, Stages::plan.inputs, Stages::targets>;
    return chunked_reading<typename Stages::reader, row, (in_file < in_slice ? in_file : in_slice)>{
        {{Stages::letters, Stages::size, Stages::plan.separator}, Stages::plan, Stages::known},
        Stages::wishes.mark};
}

template <class Stages>
inline constexpr auto reading = reading_of<Stages>();

/// The last slice, in place: `run_sliced` would copy its rows.
template <class Stages>
inline constexpr const progress& outcome =
    slices<reading<Stages>>::template after<slices<reading<Stages>>::count()>.so_far;

template <class Stages>
inline constexpr numbering numbered = reading<Stages>.reader.finish(outcome<Stages>);

template <class Stages>
inline constexpr class_table classes_found = numbered<Stages>.classes;

/// The given classes, or the file's own.
template <class Stages>
constexpr auto classes_of() {
    if constexpr (class_set<decltype(Stages::known)> && classes_found<Stages>.size() > 0)
        return Stages::known;
    else
        return shrink_to_fit<classes_found<Stages>>();
}

template <class Stages, std::size_t... Slices>
constexpr auto gather(std::index_sequence<Slices...>) {
    constexpr auto classes = classes_of<Stages>();
    dataset<double, outcome<Stages>.rows, Stages::plan.inputs, Stages::targets,
            std::remove_const_t<decltype(classes)>>
        data{{}, classes, Stages::plan.names.inputs, Stages::plan.names.outputs};
    std::size_t count = 0;
    for (const auto* chunk : {&slices<reading<Stages>>::template after<Slices + 1>...})
        for (std::size_t r = 0; r < chunk->count; ++r)
            numbered<Stages>.relabel(data.rows[count++] = chunk->rows[r]);
    return data;
}

template <class Stages, bool InHeader>
constexpr auto* error_in() {
    constexpr csv_fault fault = [] {
        if constexpr (InHeader)
            return Stages::plan.fault;
        else
            return numbered<Stages>.fault;
    }();
    if constexpr (Stages::plan.missing.empty()) {
        return error<csv_error<fault.problem, line<fault.line>, column<fault.column>>>;
    } else {
        constexpr auto wanted = [] {
            fixed_string<Stages::plan.missing.size() + 1> copy;
            for (std::size_t i = 0; i < copy.size(); ++i) copy.letters[i] = Stages::plan.missing[i];
            return copy;
        }();
        return error<csv_error<fault.problem, line<fault.line>, name<wanted>>>;
    }
}

} // namespace csv

/// The rows of an embedded CSV file: `read_csv<iris_csv, "species">()`. A name or an `nth` on its own chooses
/// a target column, and the columns left are the inputs. options.hpp has the other options; a list of classes
/// among them, such as `first.classes`, numbers this file's.
template <const auto& Text, csv::option... Options>
    requires requires { csv::letters_of(Text); }
[[nodiscard]] constexpr auto read_csv() {
    using stages = csv::stages<Text, Options...>;
    if constexpr (any_refused<decltype(Options.value)...>)
        return refused{};
    else if constexpr (!detail::all_true<csv::reader_option<decltype(Options.value)>...>)
        return refuse(error<csv::unknown_option<decltype(Options.value)...>>);
    else if constexpr (sizeof Text > most_csv_bytes + 1)
        return refuse(error<csv_error<csv_problem::file_too_large, given_count<sizeof Text - 1>>>);
    else if constexpr (stages::plan.fault.problem != csv_problem::none)
        return refuse(csv::error_in<stages, true>());
    else if constexpr (csv::numbered<stages>.fault.problem != csv_problem::none)
        return refuse(csv::error_in<stages, false>());
    else
        return csv::gather<stages>(std::make_index_sequence<slices<csv::reading<stages>>::count()>{});
}

} // namespace foregone
