#pragma once

/// Reading in round brackets: the steps of compiled.hpp as ordinary loops.

#include <foregone/data/csv/far_apart.hpp>
#include <foregone/data/csv/header/layout_builder.hpp>
#include <foregone/data/csv/header/search.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows/reader.hpp>
#include <foregone/data/csv/rows/text_inputs.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/data/filling.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace foregone::csv {

template <class Texts, class Settings, std::size_t Inputs, std::size_t Targets>
struct whole_reading {
    /// It depends on `Texts` only so that a program which never reads at run time does not compile the
    /// search.
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it only makes the type depend on Texts
    using view = std::enable_if_t<(sizeof(Texts) > 0), std::string_view>;
    using reader = row_reader<std::string_view, Settings, Inputs, Targets>;

    const Texts& texts;
    const Settings& settings;
    example<double, Inputs, Targets>* rows;
    std::size_t capacity;
    origins noted{};
    std::size_t files = detail::length(texts);
    layout first = layout_of(0);

    /// Fills in a `csv_result`.
    constexpr void into(auto& result, const auto& class_of_file) const {
        csv_fault& fault = result;
        fault = files == 0 ? csv_fault{csv_problem::no_rows} : read(result, class_of_file);
        if (result || files == 0) return;
        result.data = {};
        if (fault.problem == csv_problem::wrong_width) return;
        const std::size_t file = fault.file > 0 ? fault.file - 1 : 0;
        layout_of(file).name_of(texts[file], fault.column).copy(result.name, sizeof result.name - 1);
    }

    [[nodiscard]] constexpr layout layout_of(std::size_t file) const {
        const std::string_view text = file < files ? std::string_view(texts[file]) : "";
        const auto& request = settings.request;
        const table_search<view> search{{text, text.size(), request.separator}, request.key()};
        return layout_builder(text, text.size(), run_whole(search).table, request,
                              file > 0 ? first_file{texts[0], &first, true} : first_file{})
            .make();
    }

    constexpr void read_file(typename reader::state& now, std::size_t file, const layout& schema,
                             std::string_view own_class) const {
        const std::string_view text = texts[file];
        const reader one{{{text, text.size(), schema.separator},
                          schema,
                          settings,
                          files > 1 || settings.request.classes_by_file ? file + 1 : 0}};
        for (one.open(now, own_class); !one.done(now);) {
            if (one.skip_line(now)) continue;
            typename reader::row_type row{};
            const std::size_t before = now.rows, line = now.place.line;
            one.read(now, row);
            if (now.rows > capacity) {
                now.fault = {csv_problem::too_many_rows, line, 0, one.number};
            } else if (now.rows > before) {
                rows[before] = row;
                if (noted.of_rows != nullptr) noted.of_rows[before] = {file, line};
            }
        }
        one.close(now);
    }

    /// Out of line, so that its state and the search for a header do not add up on the stack.
    [[gnu::noinline]] constexpr csv_fault read(auto& result, const auto& class_of_file) const {
        if (first.fault.problem == csv_problem::none &&
            (first.inputs != Inputs || first.width_of_targets(settings.request.classes_by_file) != Targets))
            return {csv_problem::wrong_width, first.top.line, 0, files > 1};
        typename reader::state now;
        read_file(now, 0, first, class_of_file(0));
        for (std::size_t file = 1; file < files && !now.failed(); ++file)
            read_file(now, file, layout_of(file), class_of_file(file));

        auto& data = result.data;
        data = {rows, now.rows, {}, first.names.inputs, first.names.outputs, {}, now.missing};
        if (const csv_fault fault = number_classes(now, data); fault.problem != csv_problem::none)
            return fault;
        if (const csv_fault fault = number_text(now, result); fault.problem != csv_problem::none)
            return fault;

        using rows_read = std::remove_reference_t<decltype(data)>;
        if (const far_value far = run_whole(marker_search<rows_read>{data, now.ranges}).result; far.found) {
            result.value = far.value;
            return far.fault_in(far.where.file > 1 ? layout_of(far.where.file - 1) : first);
        }
        return now.missing.filled_cells > 0 ? fill(data) : csv_fault{};
    }

    constexpr csv_fault number_classes(const typename reader::state& now, auto& data) const {
        const numbering numbered = now.numbered_classes(settings.classes);
        if (numbered.fault.problem != csv_problem::none) return numbered.fault;
        for (std::size_t r = 0; r < now.rows; ++r) numbered.relabel(rows[r]);
        if constexpr (reader::classes_are_known)
            data.classes = settings.classes;
        else
            data.classes = numbered.classes;
        return {};
    }

    constexpr csv_fault number_text(const typename reader::state& now, auto& result) const {
        if (now.is_text.size() == 0) return {};
        const category_numbering renumber = number_categories(now, settings.categories);
        if (renumber.fault.problem != csv_problem::none) return renumber.fault;
        for (std::size_t r = 0; r < now.rows; ++r) renumber(rows[r]);
        result.categories = renumber.categories;
        result.data.categorical = categorical_inputs<Inputs>::of(renumber.categories);
        return {};
    }

    template <class Data>
    [[nodiscard]] constexpr csv_fault fill(const Data& data) const {
        detail::filler<Inputs> fill_in{{}, data.missing.mirrored};
        if constexpr (Settings::has_fills && Settings::template fills_fit<Inputs>) {
            fill_in.values = settings.fills;
        } else {
            const detail::fill_search<Data> search{data};
            const auto end = run_whole(search);
            if (const std::size_t empty = search.first_empty(end); empty < Inputs)
                return {csv_problem::nothing_left, 0, first.column_of(empty)};
            fill_in.values = end.found;
        }
        for (std::size_t r = 0; r < data.size(); ++r) fill_in(rows[r]);
        return {};
    }
};

} // namespace foregone::csv
