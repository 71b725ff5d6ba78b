#pragma once

/// The options of `read_csv`, and the one `request` that they add up to.

#include <foregone/data/classes.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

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

struct choice {
    role use = role::ignored;
    std::string_view name{};
    int position = 0;
};

/// It refers to the names in the options, which must outlive it.
template <std::size_t Capacity>
struct request {
    choice choices[Capacity]{};
    std::size_t count = 0;
    char separator = 0;
    char mark = 0;
    bool header_is_stated = false;
    bool header = false;

    /// A name that the header must hold, if any column is chosen by name.
    [[nodiscard]] constexpr std::string_view key() const {
        for (std::size_t i = 0; i < count; ++i)
            if (choices[i].position == 0) return choices[i].name;
        return {};
    }

    [[nodiscard]] constexpr bool takes_by_position(role use) const {
        for (std::size_t i = 0; i < count; ++i)
            if (choices[i].use == use && choices[i].position != 0) return true;
        return false;
    }

    /// A column on its own is a target.
    constexpr void add(std::string_view name, role use = role::target) { choices[count++] = {use, name}; }
    constexpr void add(nth place, role use = role::target) { choices[count++] = {use, {}, place.position}; }

    template <std::size_t Size>
        requires(Size > 0)
    constexpr void add(const fixed_string<Size>& name, role use = role::target) {
        add(std::string_view(name.data()), use);
    }

    template <role Role, class... Columns>
    constexpr void add(const columns<Role, Columns...>& list) {
        boost::hana::unpack(list.chosen, [this](const auto&... each) {
            [[maybe_unused]] const bool in_order[] = {true, (this->add(each, Role), true)...};
        });
    }

    constexpr void add(csv_separator given) { separator = given.letter; }
    constexpr void add(decimal_mark given) { mark = given.letter; }
    constexpr void add(csv_header given) {
        header_is_stated = true;
        header = given.present;
    }
    constexpr void add(const class_set auto&) {}
};

template <class Option>
concept reader_option = requires(request<1>& sum, const Option& one) { sum.add(one); };

template <class... Options>
struct unknown_option {
    static_assert(never<Options...>, "foregone: read_csv takes a column's name, fg::nth{position}, "
                                     "fg::inputs_from{...} and the like, or a list of classes");
};

template <class Option>
constexpr std::size_t choices_in() {
    if constexpr (requires { Option::choices; })
        return Option::choices;
    else
        return 1;
}

template <class... Options>
constexpr auto request_of(const Options&... options) {
    request<detail::sum_of<1, choices_in<Options>()...>()> sum;
    [[maybe_unused]] const bool in_order[] = {true, (sum.add(options), true)...};
    return sum;
}

/// Stands for the classes when no option gives them.
struct classes_in_file {};

/// The first list of classes among the options.
constexpr classes_in_file given_classes() { return {}; }

template <class First>
constexpr decltype(auto) given_classes(const First& first, const auto&... others) {
    if constexpr (class_set<First>)
        return first;
    else
        return given_classes(others...);
}

} // namespace csv

} // namespace foregone
