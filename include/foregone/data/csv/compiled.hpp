#pragma once

/// `read_csv<text, options...>()`: the compiler reads the files.
///
/// 1. Read the rows (embedded.hpp). Their count, the classes and the categories complete the type.
/// 2. Gather them from the states of all slices.
/// 3. Look for a marker that was not declared.
/// 4. Number the categories, and fill in what is missing.
///
/// Each step is a constant of its own, evaluated only if those before it succeed.

#include <foregone/data/changed_rows.hpp>
#include <foregone/data/classes.hpp>
#include <foregone/data/csv/embedded.hpp>
#include <foregone/data/csv/far_apart.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows/text_inputs.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/data/filling.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/problems.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace foregone {

namespace csv {

template <class Source>
inline constexpr numbering classes = last_file<Source>::outcome.numbered_classes(Source::settings.classes);
template <class Source>
inline constexpr class_table classes_found = classes<Source>.classes;

template <class Source>
inline constexpr auto text_inputs = [] {
    constexpr auto& all = last_file<Source>::outcome;
    if constexpr (all.is_text.size() > 0)
        return number_categories(all, Source::settings.categories);
    else
        return no_text_inputs{};
}();
template <class Source>
inline constexpr auto categories_found = text_inputs<Source>.categories;

/// The given classes, or the file's own.
template <class Source>
constexpr auto classes_of() {
    if constexpr (class_set<decltype(Source::settings.classes)> && classes_found<Source>.size() > 0)
        return Source::settings.classes;
    else
        return shrink_to_fit<classes_found<Source>>();
}

template <class Source, std::size_t File, std::size_t... Slice>
constexpr void gather_file(auto& rows, std::size_t& count, std::index_sequence<Slice...>) {
    for (const auto* chunk : {&slices<rows_of_file<Source, File>::job>::template after<Slice + 1>...})
        for (std::size_t r = 0; r < chunk->count; ++r)
            classes<Source>.relabel(rows[count++] = chunk->rows[r]);
}

/// Step 2.
template <class Source, std::size_t... File>
constexpr auto gather(std::index_sequence<File...>) {
    using last = last_file<Source>;
    constexpr auto found = classes_of<Source>();
    constexpr auto names = first_layout<Source>.names;
    dataset<double, last::outcome.rows, last::inputs, last::targets, std::remove_const_t<decltype(found)>,
            fitted_categories<categories_found<Source>>()>
        data{{},
             found,
             names.inputs,
             names.outputs,
             categorical_inputs<last::inputs>::of(categories_found<Source>),
             last::outcome.missing};
    std::size_t count = 0;
    [[maybe_unused]] const bool in_order[] = {
        (gather_file<Source, File>(data.rows, count,
                                   std::make_index_sequence<rows_of_file<Source, File>::slice_count>{}),
         true)...};
    return data;
}

template <class Source>
inline constexpr auto gathered = gather<Source>(std::make_index_sequence<Source::files>{});

/// Step 3.
template <class Source>
inline constexpr marker_search<std::remove_const_t<decltype(gathered<Source>)>> marker_search_of{
    gathered<Source>, last_file<Source>::outcome.ranges};

/// Step 4.
template <class Source>
inline constexpr auto renumbered = detail::with_rows_changed<gathered<Source>, text_inputs<Source>>();

template <class Source>
constexpr const auto& unfilled() {
    if constexpr (categories_found<Source>.size() > 0)
        return renumbered<Source>;
    else
        return gathered<Source>;
}

template <class Source>
inline constexpr detail::filler<last_file<Source>::inputs> given_filler{Source::settings.fills,
                                                                        gathered<Source>.missing.mirrored};

/// The `error` for a fault, with the name of the column where that helps, and any further `Facts`.
template <class Source, csv_fault Fault, class... Facts>
constexpr auto* error_in() {
    using top = header<Source, (Fault.file > 0 ? Fault.file - 1 : 0)>;
    constexpr std::string_view about =
        Fault.problem == csv_problem::missing_column || Fault.problem >= csv_problem::too_many_categories
            ? top::schema.name_of(top::view, Fault.column)
            : "";
    constexpr auto spelled = [&] {
        fixed_string<about.size() + 1> copy;
        for (std::size_t i = 0; i < copy.size(); ++i) copy.letters[i] = about[i];
        return copy;
    }();
    using place = std::conditional_t<about.empty(), column<Fault.column>, name<spelled>>;
    if constexpr (Fault.file > 0)
        return error<problem<Fault.problem, typename top::text::label, line<Fault.line>, place, Facts...>>;
    else
        return error<problem<Fault.problem, line<Fault.line>, place, Facts...>>;
}

template <class Source>
constexpr auto* marker_error() {
    constexpr far_value far = run_sliced<marker_search_of<Source>>.result;
    constexpr csv_fault fault =
        far.fault_in(header<Source, (far.where.file > 0 ? far.where.file - 1 : 0)>::schema);
    if constexpr (is_whole(far.value))
        return error_in<Source, fault, value<static_cast<long long>(far.value)>>();
    else
        return error_in<Source, fault, value<real{far.value}>>();
}

/// The `error` for the first step that fails, or `nullptr`.
template <class Source>
constexpr auto reading_mistake() {
    if constexpr (Source::bytes > most_csv_bytes) {
        return error<problem<csv_problem::file_too_large, given_count<Source::bytes>>>;
    } else if constexpr (constexpr csv_fault top = first_layout<Source>.fault;
                         top.problem != csv_problem::none) {
        return error_in<Source, csv_fault{top.problem, top.line, top.column, (Source::files > 1)}>();
    } else if constexpr (classes<Source>.fault.problem != csv_problem::none) {
        return error_in<Source, classes<Source>.fault>();
    } else if constexpr (text_inputs<Source>.fault.problem != csv_problem::none) {
        return error_in<Source, text_inputs<Source>.fault>();
    } else if constexpr (run_sliced<marker_search_of<Source>>.result.found) {
        return marker_error<Source>();
    } else if constexpr (gathered<Source>.missing.filled_cells == 0 || Source::settings.has_fills) {
        return nullptr;
    } else {
        constexpr auto& search = detail::fill_search_of<unfilled<Source>()>;
        if constexpr (constexpr std::size_t empty = search.first_empty(run_sliced<search>);
                      empty < search.inputs)
            return error_in<Source,
                            csv_fault{csv_problem::nothing_left, 0, first_layout<Source>.column_of(empty)}>();
        else
            return nullptr;
    }
}

} // namespace csv

/// The rows of an embedded CSV file, or of several `files`: `read_csv<iris_csv, "species">()`. A name or an
/// `nth` on its own chooses a target column, and the columns left are the inputs. options.hpp has the other
/// options; a list of classes or categories among them, such as `first.classes`, numbers this file's.
template <const auto& Text, literal_or... Options>
    requires requires { csv::has_texts(csv::as_file_list<Text>()); }
[[nodiscard]] constexpr auto read_csv() {
    using source = csv::source<decltype(csv::as_file_list<Text>()), Options...>;
    if constexpr (any_refused<decltype(Options.value)...>)
        return refused{};
    else if constexpr (!detail::all_true<csv::reader_option<decltype(Options.value)>...>)
        return refuse(error<csv::unknown_option<decltype(Options.value)...>>);
    else if constexpr (constexpr auto mistake = csv::reading_mistake<source>(); a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else if constexpr (csv::gathered<source>.missing.filled_cells == 0)
        return csv::unfilled<source>();
    else if constexpr (source::settings.has_fills)
        return detail::with_rows_changed<csv::unfilled<source>(), csv::given_filler<source>>();
    else
        return detail::with_rows_changed<csv::unfilled<source>(),
                                         detail::filler_from<csv::unfilled<source>()>>();
}

} // namespace foregone
