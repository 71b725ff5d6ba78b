#pragma once

/// The two uses of normal rows in quantising a detector: for the ranges, and for the threshold.
///
/// No row can serve both. One that set the ranges is never clipped, and fresh rows are, so they would raise
/// more alarms than stated. The rows take turns.
///
/// A clipped row is reconstructed badly, and a few of those would set the threshold. So the ranges get head
/// room: each of their rows x becomes x + (x − x′)/2 for another row x′. Unlike a margin on each column, that
/// keeps what the columns have in common, and so widens the hidden ranges as real rows would.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

/// Data whose rows a `Source` works out when they are read.
template <data_source Data, class Source>
struct derived_rows {
    using scalar = typename Data::scalar;
    static constexpr std::size_t inputs = Data::inputs, targets = Data::targets;

    Source rows;
    no_classes classes{};
    column_names input_names;

    constexpr explicit derived_rows(const Data& data)
        : rows{data}, input_names(column_names_of(data).inputs) {}

    [[nodiscard]] constexpr std::size_t size() const { return rows.size(); }
};

template <class Data>
struct odd_rows {
    const Data& data;

    [[nodiscard]] constexpr std::size_t size() const { return data.size() / 2; }
    constexpr decltype(auto) operator[](std::size_t row) const { return data.rows[2 * row + 1]; }
};

template <class Data>
struct stretched_even_rows {
    const Data& data;

    [[nodiscard]] constexpr std::size_t size() const { return (data.size() + 1) / 2; }

    /// The other row is half the data away, since neighbours in a log are alike.
    constexpr example<typename Data::scalar, Data::inputs, Data::inputs> operator[](std::size_t row) const {
        auto x = data.rows[2 * row].inputs;
        const auto other = data.rows[2 * ((row + size() / 2) % size())].inputs;
        for (std::size_t c = 0; c < Data::inputs; ++c)
            x.cells[c] += FOREGONE_UNFUSED((x.cells[c] - other.cells[c]) / 2);
        return {x, x};
    }
};

template <class Data>
using threshold_rows = derived_rows<Data, odd_rows<Data>>;

template <class Data>
using range_rows = derived_rows<Data, stretched_even_rows<Data>>;

/// The compiler writes the rows down first, because the budgets of `quantize` take reading one to be free.
template <const auto& Data, class Source = std::remove_cvref_t<decltype(Data)>>
struct stretching {
    static constexpr range_rows<Source> view{Data};

    struct state {
        dataset<typename Source::scalar, view.size(), Source::inputs, Source::inputs> data{
            {}, {}, view.input_names};
        std::size_t rows = 0;
    };

    [[nodiscard]] constexpr state start() const { return {}; }
    [[nodiscard]] constexpr bool done(const state& now) const { return now.rows == view.size(); }

    constexpr void advance(state& now, steps budget) const {
        for (; budget > 0 && !done(now); budget -= 20 + 4 * steps{Source::inputs}, ++now.rows)
            now.data.rows[now.rows] = view.rows[now.rows];
    }
};

template <const auto& Data>
inline constexpr stretching<Data> stretching_job{};

template <const auto& Data>
inline constexpr auto range_rows_of = run_sliced<stretching_job<Data>>.data;

template <const auto& Data>
inline constexpr threshold_rows<std::remove_cvref_t<decltype(Data)>> threshold_rows_of{Data};

} // namespace foregone::detail
