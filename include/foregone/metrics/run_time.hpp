#pragma once

/// Metrics with round brackets: an ordinary function runs the job of scoring.hpp or ranking.hpp to its end.

#include <foregone/kernels/local.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/metrics/options.hpp>
#include <foregone/metrics/ranking.hpp>
#include <foregone/metrics/scoring.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

/// 2 KB of stack. Beyond them a host takes the heap, and a chip another pass over the rows.
using default_sort_capacity = sort_capacity<128>;

template <class Rows, class... Options>
constexpr typename Rows::state run_ranked(const Rows& rows, const Options&... options) {
    using job = ranking<Rows>;
    using capacity =
        std::remove_cvref_t<decltype(pick<any_sort_capacity>(options..., default_sort_capacity{}))>;
    kernels::local_array<typename job::entry, capacity::scores,
                         times_given<any_sort_capacity, Options...> == 0>
        room(job::accumulator::most_ranked(rows.settings, rows.data.size()));
    return run_whole(job{rows, room.size, room.cells});
}

} // namespace detail

/// The sums over all rows, or the reason why there are none.
template <class Accumulator, predictor Model, data_source Data, class... Options>
constexpr scored<Accumulator> score(const Model& model, const Data& data, const Options&... options) {
    if constexpr (constexpr auto mistake = detail::scoring_mistake<Accumulator, Model, Data, Options...>();
                  a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return {};
    } else if constexpr (ranking_accumulator<Accumulator>) {
        return detail::run_ranked(detail::scoring_for<Accumulator>(model, data, options...), options...);
    } else {
        return run_whole(detail::scoring_for<Accumulator>(model, data, options...));
    }
}

namespace detail {

/// Data that does not fit gives NaN, counts of zero, or a result that says so.
template <class Metric, class Accumulator, class Value = typename Accumulator::value_type>
constexpr Value metric_value(const auto&... arguments) {
    auto storage = kernels::make_local([&] { return score<Accumulator>(arguments...); });
    const scored<Accumulator>& result = storage;
    if constexpr (std::derived_from<Value, training_status>)
        return result ? Value{Metric::read(result.sums), {}} : Value{{}, result};
    else if constexpr (std::is_floating_point_v<Value>)
        return result ? Metric::read(result.sums) : math::not_a_number<Value>;
    else if (result)
        return Metric::read(result.sums);
    else
        return {};
}

} // namespace detail

} // namespace foregone
