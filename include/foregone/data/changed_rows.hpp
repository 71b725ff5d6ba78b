#pragma once

/// A copy of a constant data set with every row changed. Changing them all may be more than one constant
/// expression can do, and a job would copy all rows in each slice. So each run of rows is a constant of its
/// own, and only the copying is done at once.

#include <foregone/math/ordering.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::detail {

/// A change may take some 30 steps for each input. Data that makes its rows says what that takes.
template <const auto& Data>
inline constexpr std::size_t rows_in_a_run = slice_budget / (60 + 30 * Data.inputs) + 1;
template <const auto& Data>
    requires requires { Data.making_cost; }
inline constexpr std::size_t rows_in_a_run<Data> = slice_budget / (60 + Data.making_cost) + 1;

template <const auto& Data, const auto& Change, std::size_t Run>
inline constexpr auto changed_run = [] {
    constexpr std::size_t first = Run * rows_in_a_run<Data>;
    struct {
        std::remove_cvref_t<decltype(Data.rows[0])> rows[smaller(rows_in_a_run<Data>, Data.size() - first)];
    } run{};
    for (std::size_t r = first; auto& row : run.rows) Change(row = Data.rows[r++]);
    return run;
}();

inline constexpr auto no_change = [](const auto& /*row*/) {};

template <const auto& Data, const auto& Change>
constexpr void copy_changed_rows(auto& rows) {
    std::size_t count = 0;
    const auto append = [&](const auto& run) {
        for (const auto& row : run.rows) rows[count++] = row;
        return true;
    };
    [&]<std::size_t... Run>(std::index_sequence<Run...>) {
        [[maybe_unused]] const bool in_order[] = {append(changed_run<Data, Change, Run>)...};
    }(std::make_index_sequence<(Data.size() - 1) / rows_in_a_run<Data> + 1>{});
}

template <const auto& Data, const auto& Change>
constexpr auto with_rows_changed() {
    auto changed = Data;
    copy_changed_rows<Data, Change>(changed.rows);
    return changed;
}

} // namespace foregone::detail
