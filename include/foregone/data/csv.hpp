#pragma once

/// Reading CSV. The form in angle brackets is in csv/compiled.hpp; this one reads at run time. Both use
///   csv/cells/    text to cells, and a cell to a number
///   csv/header/   where the table begins, and where each column goes
///   csv/rows/     rows to examples, and the target's classes

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/compiled.hpp>
#include <foregone/data/csv/header/layout.hpp>
#include <foregone/data/csv/header/search.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/request.hpp>
#include <foregone/data/csv/rows/reader.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace foregone {

/// True when the text was read. Otherwise it says what is wrong and where, and `data` is empty.
template <std::size_t Inputs, std::size_t Targets, class Classes>
struct [[nodiscard]] csv_result : csv_fault {
    data_view<double, Inputs, Targets, Classes> data{};
    char name[64]{}; ///< The name of a missing column, or its beginning.

    constexpr explicit operator bool() const { return problem == csv_problem::none; }
};

namespace csv {

template <class... Options>
using known_classes = std::remove_cvref_t<decltype(given_classes(std::declval<const Options&>()...))>;

template <class... Options>
using classes_with =
    std::conditional_t<class_set<known_classes<Options...>>, known_classes<Options...>, class_table>;

} // namespace csv

/// Reads text into the caller's examples, with the options of `read_csv<text, options...>()` and the same
/// result. The data refers to the examples, and not to the text.
template <std::size_t Inputs, std::size_t Targets, csv::reader_option... Options>
constexpr csv_result<Inputs, Targets, csv::classes_with<Options...>>
read_csv(std::string_view text, example<double, Inputs, Targets>* rows, std::size_t capacity,
         const Options&... options) {
    const auto request = csv::request_of(options...);
    const auto& known = csv::given_classes(options...);
    const csv::table_search<std::string_view> search{{text, text.size(), request.separator}, request.key()};
    const csv::layout schema =
        csv::layout_builder(text, text.size(), run_whole(search).table, request).make();
    if (schema.fault.problem != csv_problem::none) {
        csv_result<Inputs, Targets, csv::classes_with<Options...>> failed{schema.fault};
        schema.missing.copy(failed.name, sizeof failed.name - 1);
        return failed;
    }
    if (schema.inputs != Inputs || (schema.targets == 0 ? Inputs : schema.targets) != Targets)
        return {{csv_problem::wrong_width, schema.top_line}};

    const csv::row_reader<std::string_view, csv::known_classes<Options...>> reader{
        {text, text.size(), schema.separator}, schema, known};
    csv::progress now = reader.start(request.mark);
    while (!reader.done(now)) {
        if (reader.skip_line(now)) continue;
        if (now.rows == capacity) return {{csv_problem::too_many_rows, now.place.line}};
        reader.read(now, rows[now.rows]);
    }

    const csv::numbering numbered = reader.finish(now);
    if (numbered.fault.problem != csv_problem::none) return {numbered.fault};
    for (std::size_t r = 0; r < now.rows; ++r) numbered.relabel(rows[r]);
    if constexpr (class_set<csv::known_classes<Options...>>)
        return {{}, {rows, now.rows, known, schema.names.inputs, schema.names.outputs}};
    else
        return {{}, {rows, now.rows, numbered.classes, schema.names.inputs, schema.names.outputs}};
}

/// The same into an array or a contiguous container of examples.
template <class Storage, csv::reader_option... Options>
    requires(!std::is_pointer_v<Storage>)
constexpr auto read_csv(std::string_view text, Storage& storage, const Options&... options) {
    return read_csv(text, detail::first_of(storage), detail::length(storage), options...);
}

/// Enough examples for any CSV of this text: the number of its lines.
[[nodiscard]] constexpr std::size_t most_rows_in(std::string_view text) {
    std::size_t lines = 1;
    for (std::size_t at = 0; at < text.size(); ++at)
        lines += text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r'));
    return lines;
}

} // namespace foregone
