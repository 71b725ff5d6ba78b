#pragma once

/// The options of `read_csv`.

#include <foregone/support/fixed_string.hpp>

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

enum class role : unsigned char { input, target, ignored };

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

template <class... Given>
inputs_from(const Given&...) -> inputs_from<typename csv::kept<Given>::type...>;
template <class... Given>
targets_from(const Given&...) -> targets_from<typename csv::kept<Given>::type...>;
template <class... Given>
ignoring(const Given&...) -> ignoring<typename csv::kept<Given>::type...>;

namespace csv {

/// Lets one pack of template arguments take both string literals and the other options.
template <class T>
struct option {
    T value;

    template <class Given>
        requires(!std::is_same_v<Given, option>)
    constexpr option(const Given& given) : value(given) {}
};

template <class Given>
option(const Given&) -> option<typename kept<Given>::type>;

} // namespace csv

} // namespace foregone
