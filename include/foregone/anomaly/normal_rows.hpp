#pragma once

/// The rows of one class of labelled data, with their inputs as their targets.

#include <foregone/data/dataset.hpp>
#include <foregone/data/mistakes.hpp>
#include <foregone/metrics/options.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(no_rows_of_class,
                 "the data has no row of this class; give its name or number as the file has it");

namespace detail {

/// Copies as many of the rows as there is `room` for, and counts them all. As in a split, a recording ends
/// where rows are left out.
template <class Example>
constexpr std::size_t copy_class(const auto& data, const auto& normal, Example* rows, std::size_t room) {
    const std::size_t label = find_class(data.classes, normal);
    std::size_t count = 0;
    for (std::size_t r = 0; r < data.size(); ++r)
        if (const auto& row = data.rows[r]; row.label == label && count++ < room)
            rows[count - 1] = {row.inputs, row.inputs, 0, row.group,
                               row.recording + static_cast<std::uint32_t>(r + 1 - count)};
    return count;
}

template <class Data>
using mirrored_example = example<typename Data::scalar, Data::inputs, Data::inputs>;

} // namespace detail

/// `normal_rows<data, "ok">()`, or `normal_rows<data, 0>()` where the classes are numbers.
template <const auto& Data, literal_or Normal>
[[nodiscard]] constexpr auto normal_rows() {
    using source = std::remove_cvref_t<decltype(Data)>;
    if constexpr (constexpr auto mistake = data_mistake<Data>(); a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else if constexpr (constexpr std::size_t count = detail::copy_class<detail::mirrored_example<source>>(
                             Data, Normal.value, nullptr, 0);
                         count == 0) {
        return refuse(error<no_rows_of_class<classes_in_data<Data.classes.size()>>>);
    } else {
        dataset<typename source::scalar, count, source::inputs, source::inputs> normal{
            {}, {}, column_names_of(Data).inputs};
        detail::copy_class(Data, Normal.value, +normal.rows, count);
        return normal;
    }
}

/// The same rows, copied into an array or container of examples. There are none if that is too small.
template <data_source Data, class Storage>
[[nodiscard]] constexpr data_view<typename Data::scalar, Data::inputs, Data::inputs>
normal_rows(const Data& data, Storage& storage, const auto& normal) {
    const std::size_t room = detail::length(storage),
                      count = detail::copy_class(data, normal, detail::first_of(storage), room);
    return {detail::first_of(storage), count <= room ? count : 0, {}, column_names_of(data).inputs};
}

} // namespace foregone
