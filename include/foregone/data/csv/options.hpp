#pragma once

/// The options of `read_csv`.

#include <foregone/data/classes.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/real.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <concepts>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace foregone {

/// A column by its position: `nth{1}` is the first, and `nth{-1}` the last.
struct nth {
    int position;
};

/// Each of these three is found from the file unless it is given.
struct csv_separator {
    char letter;
};
struct decimal_mark {
    char letter;
};
struct csv_header {
    bool present;
};

namespace csv {

/// A string literal is kept as a `fixed_string`, so that it can be part of a template argument.
template <class T>
struct kept {
    using type = std::conditional_t<std::convertible_to<const T&, std::string_view>, std::string_view, T>;
};
template <std::size_t Size>
struct kept<char[Size]> {
    using type = fixed_string<Size>;
};
template <std::floating_point Number>
struct kept<Number> {
    using type = real;
};

enum class role : unsigned char { input, target, ignored, group, marked };

template <role Role, class... Columns>
struct columns {
    static constexpr std::size_t choices = sizeof...(Columns);

    boost::hana::basic_tuple<Columns...> chosen;

    constexpr explicit columns(const auto&... given) : chosen(Columns(given)...) {}
};

} // namespace csv

/// Columns by name or by `nth`: `inputs_from{"x", "y", nth{5}}`. Inputs and targets come in the order
/// given.
template <class... Columns>
struct inputs_from : csv::columns<csv::role::input, Columns...> {
    using inputs_from::columns::columns;
};
template <class... Columns>
struct targets_from : csv::columns<csv::role::target, Columns...> {
    using targets_from::columns::columns;
};
template <class... Columns>
struct ignoring : csv::columns<csv::role::ignored, Columns...> {
    using ignoring::columns::columns;
};

/// The columns that tell which recording a row is from, the widest first: `recordings{"session", "take"}`. No
/// window crosses a change in any, and the first is the row's group, for splits. They are no inputs.
template <class... Columns>
struct recordings : csv::columns<csv::role::group, Columns...> {
    using recordings::columns::columns;
};

template <class... Given>
recordings(const Given&...) -> recordings<typename csv::kept<Given>::type...>;
template <class... Given>
inputs_from(const Given&...) -> inputs_from<typename csv::kept<Given>::type...>;
template <class... Given>
targets_from(const Given&...) -> targets_from<typename csv::kept<Given>::type...>;
template <class... Given>
ignoring(const Given&...) -> ignoring<typename csv::kept<Given>::type...>;

namespace csv {

/// What becomes of a cell that holds a marker. Where several options apply, the latest of these does.
enum class treatment : unsigned char { none, fill, drop, real_value };

/// Numbers and words, and the columns in which they count: all, unless `in` chooses some.
template <treatment Treatment, class Scope, class... Values>
struct markers {
    static constexpr std::size_t choices = Scope::choices, marker_count = sizeof...(Values) + 1;

    columns<role::marked, Values...> values;
    Scope scope;

    template <class... Given, class Chosen = columns<role::marked, typename kept<Given>::type...>>
    [[nodiscard]] constexpr markers<Treatment, Chosen, Values...> in(const Given&... given) const {
        return {values, Chosen(given...)};
    }
};

template <treatment Treatment, class... Values>
struct markers_anywhere : markers<Treatment, columns<role::marked>, Values...> {
    constexpr explicit markers_anywhere(const auto&... given)
        : markers_anywhere::markers{columns<role::marked, Values...>(given...), columns<role::marked>()} {}
};

} // namespace csv

/// The numbers and words that mean a missing value, as in `drop_missing{-200, "n/a", ""}`, or
/// `fill_missing{0}.in("pulse")` for some columns. With none, they are empty cells and the usual words.
template <class... Values>
struct drop_missing : csv::markers_anywhere<csv::treatment::drop, Values...> {
    using drop_missing::markers_anywhere::markers_anywhere;
};
template <class... Values>
struct fill_missing : csv::markers_anywhere<csv::treatment::fill, Values...> {
    using fill_missing::markers_anywhere::markers_anywhere;
};

/// Values that are real, though they look like markers. With none, all values are.
template <class... Values>
struct not_missing : csv::markers_anywhere<csv::treatment::real_value, Values...> {
    using not_missing::markers_anywhere::markers_anywhere;
};

template <class... Given>
drop_missing(const Given&...) -> drop_missing<typename csv::kept<Given>::type...>;
template <class... Given>
fill_missing(const Given&...) -> fill_missing<typename csv::kept<Given>::type...>;
template <class... Given>
not_missing(const Given&...) -> not_missing<typename csv::kept<Given>::type...>;

/// The class of each file, in place of a target column: `file_classes{"idle", "walk", "idle"}`, or a
/// container of strings.
template <class Names>
struct file_classes {
    Names names;

    // NOLINTNEXTLINE(modernize-pass-by-value): string literals must stay arrays
    constexpr explicit file_classes(const auto&... given) : names(given...) {}
};

template <std::size_t... Sizes>
file_classes(const char (&... names)[Sizes])
    -> file_classes<class_list<sizeof...(Sizes), detail::sum_of<Sizes...>()>>;
template <class Names>
    requires(!std::is_array_v<Names>)
file_classes(const Names&) -> file_classes<Names>;

/// Several embedded files as one text: `read_csv<files<monday_csv, tuesday_csv>, "state">()`.
template <const auto&... Texts>
struct file_list {};
template <const auto&... Texts>
inline constexpr file_list<Texts...> files{};

namespace csv {

/// Where a row stands. Files count from 0 here.
struct origin {
    std::size_t file = 0, line = 0;
};

/// An option in round brackets: room for the origin of each row, so that a later error can name its line.
struct origins {
    origin* of_rows = nullptr;
};

} // namespace csv

} // namespace foregone
