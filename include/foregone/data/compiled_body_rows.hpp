#pragma once

/// The rows of body_rows.hpp as constants, which the compiler makes once for all calls in a file.
///
/// They come in *pieces*: a run of rows that fills a slice or, where one row is too much for that, a single
/// row that is itself worked out in slices. The macros give the first quarter of their stages to the pieces.

#include <foregone/data/body_rows.hpp>
#include <foregone/data/changed_rows.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/predict.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/support/stages.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::detail {

template <class Front, const auto& Data>
inline constexpr body_rows<Front, std::remove_cvref_t<decltype(Data)>> lazy_body_rows{{Data}};

template <class Front, const auto& Data>
inline constexpr bool slices_each_row = lazy_body_rows<Front, Data>.making_cost > slice_budget / 2;

template <class Front, const auto& Data, std::size_t Row>
inline constexpr auto inputs_of_row =
    lazy_body_rows<Front, Data>.rows.inputs_of(Data.rows[Row % Data.size()], Row);
template <class Front, const auto& Data, std::size_t Row>
inline constexpr auto front_job = inference_of(stored_front<Front>, inputs_of_row<Front, Data, Row>.x);

template <class Front, const auto& Data, std::size_t Row>
inline constexpr auto sliced_row = [] {
    using lazy = std::remove_cvref_t<decltype(lazy_body_rows<Front, Data>)>;
    const auto& row = Data.rows[Row % Data.size()];
    struct {
        typename lazy::row_type rows[1];
    } piece{{{inputs_of_row<Front, Data, Row>.fit
                  ? cast<typename lazy::scalar>(run_sliced<front_job<Front, Data, Row>>.y)
                  : lazy::unusable(),
              row.targets, row.label}}};
    return piece;
}();

template <class Front, const auto& Data>
inline constexpr std::size_t piece_count =
    (lazy_body_rows<Front, Data>.size() - 1) /
    (slices_each_row<Front, Data> ? 1 : rows_in_a_run<lazy_body_rows<Front, Data>>)+1;

template <class Front, const auto& Data, std::size_t Piece>
constexpr const auto& piece_of() {
    if constexpr (slices_each_row<Front, Data>)
        return sliced_row<Front, Data, Piece>;
    else
        return changed_run<lazy_body_rows<Front, Data>, no_change, Piece>;
}

template <class Front, const auto& Data, std::size_t... Piece>
constexpr auto joined_pieces(std::index_sequence<Piece...>) {
    constexpr auto& lazy = lazy_body_rows<Front, Data>;
    using types = std::remove_cvref_t<decltype(lazy)>;
    struct all : dataset<typename types::scalar, lazy.size(), types::inputs, types::targets,
                         std::remove_cvref_t<decltype(lazy.classes)>> {
        bool at_other_rate;
    } stored{{{}, lazy.classes, lazy.input_names, lazy.target_names, lazy.categorical}, lazy.at_other_rate};
    std::size_t count = 0;
    const auto append = [&](const auto& piece) {
        for (const auto& row : piece.rows) stored.rows[count++] = row;
        return true;
    };
    [[maybe_unused]] const bool in_order[] = {append(piece_of<Front, Data, Piece>())...};
    return stored;
}

template <class Front, const auto& Data>
inline constexpr auto stored_body_rows =
    joined_pieces<Front, Data>(std::make_index_sequence<piece_count<Front, Data>>{});

template <const auto& Model>
inline constexpr auto stored_body = named_body(Model);

inline constexpr std::size_t front_stages = stage_count / 4;

/// The stage of the job itself that one of the remaining stages reaches.
constexpr std::size_t stage_behind_front(std::size_t stage) {
    return (stage + 1 - front_stages) * stage_count / (stage_count - front_stages) - 1;
}

/// The `error` for rows that would take too much of the compiler's memory, or `nullptr`.
template <class Front, const auto& Data, bool Staged>
constexpr auto front_mistake() {
    constexpr effort all = Data.size() * workload{lazy_body_rows<Front, Data>.making_cost};
    constexpr std::size_t megabytes =
        Staged ? (stage_count / front_stages * all).megabytes(0, stage_count / front_stages * all)
               : all.megabytes(0, {});
    if constexpr (megabytes > memory_limit_megabytes)
        return memory_error<megabytes>;
    else
        return nullptr;
}

template <class Front, const auto& Data, std::size_t First, std::size_t... Piece>
constexpr bool evaluate_pieces(std::index_sequence<Piece...>) {
    return all_true<true, (piece_of<Front, Data, First + Piece>().rows[0].group == 0)...>;
}

/// Rows that do not suit the front, or are too many, are left for the call itself to report.
template <std::size_t Stage, class Front, const auto& Data>
constexpr void run_front_stage() {
    if constexpr (requires { requires Data.inputs == Front::inputs&& Data.size() > 0; }) {
        constexpr std::size_t count =
            a_mistake<decltype(front_mistake<Front, Data, true>())> ? 0 : piece_count<Front, Data>;
        constexpr std::size_t first = Stage * count / front_stages, end = (Stage + 1) * count / front_stages;
        static_assert(evaluate_pieces<Front, Data, first>(std::make_index_sequence<end - first>{}));
    }
}

} // namespace foregone::detail
