#pragma once

/// What the options of `read_csv` add up to.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/markers.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/filling.hpp>
#include <foregone/model/categories.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/packs.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace foregone::csv {

struct choice {
    role use = role::ignored;
    std::string_view name{};
    int position = 0;
    option_set marked_by = 0;
};

/// By position, because `hana::unpack` would add a tenth to the cost of including data.hpp.
template <role Role, class... Columns>
constexpr void for_each_in(const columns<Role, Columns...>& list, [[maybe_unused]] const auto& visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        [[maybe_unused]] const bool in_order[] = {true,
                                                  (visit(boost::hana::at_c<Index>(list.chosen)), true)...};
    }(std::index_sequence_for<Columns...>{});
}

/// It refers to the names in the options, which must outlive it.
template <std::size_t Capacity, std::size_t Markers>
struct request {
    choice choices[Capacity]{};
    std::size_t count = 0;
    char separator = 0;
    char mark = 0;
    bool header_is_stated = false;
    bool header = false;
    bool classes_by_file = false;
    marker_list<Markers> missing{};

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
        for_each_in(list, [this](const auto& column) { this->add(column, Role); });
    }

    template <treatment Treatment, class Scope, class... Values>
    constexpr void add(const markers<Treatment, Scope, Values...>& given) {
        const option_set option =
            missing.begin_option(Treatment, Scope::choices == 0, sizeof...(Values) == 0);
        for_each_in(given.values, [&](const auto& value) { missing.add(value, Treatment, option); });
        std::size_t first = count;
        for (add(given.scope); first < count; ++first) choices[first].marked_by = option;
    }

    template <class Names>
    constexpr void add(const file_classes<Names>&) {
        classes_by_file = true;
    }
    constexpr void add(csv_separator given) { separator = given.letter; }
    constexpr void add(decimal_mark given) { mark = given.letter; }
    constexpr void add(csv_header given) {
        header_is_stated = true;
        header = given.present;
    }

    // These are picked from the options where they are needed.
    constexpr void add(const class_set auto&) {}
    constexpr void add(origins) {}
    constexpr void add(const category_set auto&) {}
    template <std::size_t Inputs>
    constexpr void add(const fill_row<Inputs>&) {}
};

template <class Option>
concept reader_option = requires(request<1, 1>& sum, const Option& one) { sum.add(one); };

template <class Option>
constexpr std::size_t choices_in() {
    if constexpr (requires { Option::choices; })
        return Option::choices;
    else
        return 1;
}

template <class Option>
constexpr std::size_t markers_in() {
    if constexpr (requires { Option::marker_count; })
        return Option::marker_count;
    else
        return 0;
}

template <class... Options>
constexpr auto request_of(const Options&... options) {
    if constexpr (detail::sum_of<0, (markers_in<Options>() > 0 ? 1 : 0)...>() > most_marker_options)
        refuse(error<too_many_marker_options<given_count<sizeof...(Options)>>>);
    request<detail::sum_of<1, choices_in<Options>()...>(), detail::sum_of<0, markers_in<Options>()...>()> sum;
    [[maybe_unused]] const bool in_order[] = {true, (sum.add(options), true)...};
    return sum;
}

/// Stands for what no option gives, and so comes from the file.
inline constexpr struct from_the_file {
} none_given;

struct list_of_classes {
    template <class Given>
    static constexpr bool includes = class_set<Given>;
};

/// The first list of classes among the options.
constexpr const auto& given_classes(const auto&... options) {
    return pick<list_of_classes>(options..., none_given);
}

/// All lists of categories among the options.
template <class... Options>
constexpr auto given_categories(const Options&... options) {
    if constexpr (detail::any_true<category_set<Options>...>)
        return joined_categories(options...);
    else
        return no_categories{};
}

struct classes_of_files {
    template <class Given>
    static constexpr bool includes = requires(const Given& given) { given.names[0]; };
};

/// The class of file `index` out of `files`. It is empty unless the options give one class for each file.
constexpr std::string_view class_of_file([[maybe_unused]] std::size_t index,
                                         [[maybe_unused]] std::size_t files, const auto&... options) {
    if constexpr (const auto& given = pick<classes_of_files>(options..., none_given);
                  requires { given.names; })
        if (given.names.size() == files) return given.names[index];
    return {};
}

struct row_of_fills {
    template <class Given>
    static constexpr bool includes = requires { Given::fills; };
};

/// All that the rows are read by.
template <class Request, class Classes, class Categories, class Fills>
struct settings {
    static constexpr bool has_fills = row_of_fills::includes<Fills>;

    template <std::size_t Inputs>
    static constexpr bool fills_fit = !has_fills || std::is_same_v<Fills, fill_row<Inputs>>;

    Request request;
    Classes classes;
    Categories categories;
    Fills fills;
};

template <class Request, class Classes, class Categories, class Fills>
settings(Request, Classes, Categories, Fills) -> settings<Request, Classes, Categories, Fills>;

template <class... Options>
constexpr auto settings_of(const Options&... options) {
    return settings{request_of(options...), given_classes(options...), given_categories(options...),
                    pick<row_of_fills>(options..., none_given)};
}

} // namespace foregone::csv
