#pragma once

/// `read_csv<text, options...>()`: the compiler reads the file.
///
/// 1. Find the table and read its header, which gives the widths of an example.
/// 2. Read the rows in slices. Each keeps only those that it read itself, so nothing that grows is copied
///    from slice to slice. The last one knows the row count and the classes, which complete the type.
/// 3. Gather the rows from the states of all slices.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/header/layout.hpp>
#include <foregone/data/csv/header/search.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/request.hpp>
#include <foregone/data/csv/rows/reader.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/problems.hpp>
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

/// The steps of reading one text. Each is a constant of its own, evaluated only if those before it succeed.
template <const auto& Text, option... Options>
struct source {
    using text = char[sizeof Text];
    static constexpr const text& letters = letters_of(Text);
    static constexpr std::size_t size = view_of(letters).size;

    static constexpr auto request = request_of(Options.value...);
    static constexpr auto known = given_classes(Options.value...);
    static constexpr table_search<text> search{{letters, size, request.separator}, request.key()};
    static constexpr layout schema = layout_builder(letters, size, run_sliced<search>.table, request).make();

    /// Without a target column, the inputs are the targets too.
    static constexpr std::size_t targets = schema.targets == 0 ? schema.inputs : schema.targets;
    using reader = row_reader<text, std::remove_const_t<decltype(known)>>;
};

template <class Source>
constexpr auto reading_of() {
    // No row takes fewer bytes than twice its cells in use, or fewer steps than this.
    constexpr std::size_t in_file = Source::size / (2 * (Source::schema.inputs + Source::schema.targets)) + 1;
    constexpr std::size_t in_slice = slice_budget / (250 + 16 * Source::schema.inputs) + 1;
    using row = example<double, Source::schema.inputs, Source::targets>;
    return chunked_reading<typename Source::reader, row, (in_file < in_slice ? in_file : in_slice)>{
        {{Source::letters, Source::size, Source::schema.separator}, Source::schema, Source::known},
        Source::request.mark};
}

template <class Source>
inline constexpr auto reading = reading_of<Source>();

/// The last slice, in place: `run_sliced` would copy its rows.
template <class Source>
inline constexpr const progress& outcome =
    slices<reading<Source>>::template after<slices<reading<Source>>::count()>.so_far;

template <class Source>
inline constexpr numbering numbered = reading<Source>.reader.finish(outcome<Source>);

template <class Source>
inline constexpr class_table classes_found = numbered<Source>.classes;

/// The given classes, or the file's own.
template <class Source>
constexpr auto classes_of() {
    if constexpr (class_set<decltype(Source::known)> && classes_found<Source>.size() > 0)
        return Source::known;
    else
        return shrink_to_fit<classes_found<Source>>();
}

template <class Source, std::size_t... Slices>
constexpr auto gather(std::index_sequence<Slices...>) {
    constexpr auto classes = classes_of<Source>();
    dataset<double, outcome<Source>.rows, Source::schema.inputs, Source::targets,
            std::remove_const_t<decltype(classes)>>
        data{{}, classes, Source::schema.names.inputs, Source::schema.names.outputs};
    std::size_t count = 0;
    for (const auto* chunk : {&slices<reading<Source>>::template after<Slices + 1>...})
        for (std::size_t r = 0; r < chunk->count; ++r)
            numbered<Source>.relabel(data.rows[count++] = chunk->rows[r]);
    return data;
}

template <class Source, csv_fault Fault>
constexpr auto* error_in() {
    if constexpr (Source::schema.missing.empty()) {
        return error<problem<Fault.problem, line<Fault.line>, column<Fault.column>>>;
    } else {
        constexpr auto wanted = [] {
            fixed_string<Source::schema.missing.size() + 1> copy;
            for (std::size_t i = 0; i < copy.size(); ++i) copy.letters[i] = Source::schema.missing[i];
            return copy;
        }();
        return error<problem<Fault.problem, line<Fault.line>, name<wanted>>>;
    }
}

} // namespace csv

/// The rows of an embedded CSV file: `read_csv<iris_csv, "species">()`. A name or an `nth` on its own chooses
/// a target column, and the columns left are the inputs. options.hpp has the other options; a list of classes
/// among them, such as `first.classes`, numbers this file's.
template <const auto& Text, csv::option... Options>
    requires requires { csv::letters_of(Text); }
[[nodiscard]] constexpr auto read_csv() {
    using source = csv::source<Text, Options...>;
    if constexpr (any_refused<decltype(Options.value)...>)
        return refused{};
    else if constexpr (!detail::all_true<csv::reader_option<decltype(Options.value)>...>)
        return refuse(error<csv::unknown_option<decltype(Options.value)...>>);
    else if constexpr (sizeof Text > most_csv_bytes + 1)
        return refuse(error<problem<csv_problem::file_too_large, given_count<sizeof Text - 1>>>);
    else if constexpr (source::schema.fault.problem != csv_problem::none)
        return refuse(csv::error_in<source, source::schema.fault>());
    else if constexpr (csv::numbered<source>.fault.problem != csv_problem::none)
        return refuse(csv::error_in<source, csv::numbered<source>.fault>());
    else
        return csv::gather<source>(std::make_index_sequence<slices<csv::reading<source>>::count()>{});
}

} // namespace foregone
