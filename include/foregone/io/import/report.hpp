#pragma once

/// A failed import as one compile error, whose template arguments say where the cause lies.

#include <foregone/io/import/status.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/problems.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <utility>

namespace foregone::importer {

/// Labels for the facts. Clang 14 prints a string argument as numbers, so there the texts are spelled out.
#if defined(__clang__) && __clang_major__ < 15
template <char... Letters>
struct op;
template <char... Letters>
struct named;

template <template <char...> class Label, char... Letters>
using labelled = Label<Letters...>;
#else
template <fixed_string Text>
struct op;
template <fixed_string Text>
struct named;

template <char... Letters>
inline constexpr char spelled[] = {Letters..., 0};

template <template <fixed_string> class Label, char... Letters>
using labelled = Label<fixed_string{spelled<Letters...>}>;
#endif

template <std::size_t Number>
struct node_number;
template <std::size_t Offset>
struct at_byte;

constexpr std::size_t text_length(const auto& text) {
    std::size_t length = 0;
    while (text[length] != 0) ++length;
    return length;
}

template <const auto& Status, std::size_t... Op, std::size_t... Name>
constexpr auto* error_with(std::index_sequence<Op...>, std::index_sequence<Name...>) {
    using name = labelled<named, Status.name[Name]...>;
    if constexpr (Status.node > 0)
        return error<problem<Status.problem, labelled<op, Status.op[Op]...>, node_number<Status.node>, name,
                             at_byte<Status.byte>>>;
    else if constexpr (sizeof...(Name) > 0)
        return error<problem<Status.problem, name, at_byte<Status.byte>>>;
    else
        return error<problem<Status.problem, at_byte<Status.byte>>>;
}

/// What to hand to `refuse`.
template <const auto& Status>
inline constexpr auto* error_for = importer::error_with<Status>(
    std::make_index_sequence<text_length(Status.op)>{}, std::make_index_sequence<text_length(Status.name)>{});

} // namespace foregone::importer
