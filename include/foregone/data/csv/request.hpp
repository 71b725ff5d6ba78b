#pragma once

/// What the options of `read_csv` add up to.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/packs.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace foregone::csv {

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

    /// By position, because `hana::unpack` would add a tenth to the cost of including data.hpp.
    template <role Role, class... Columns>
    constexpr void add(const columns<Role, Columns...>& list) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            [[maybe_unused]] const bool in_order[] = {
                true, (this->add(boost::hana::at_c<Index>(list.chosen), Role), true)...};
        }(std::index_sequence_for<Columns...>{});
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
inline constexpr struct classes_in_file {
} none_given;

struct list_of_classes {
    template <class Given>
    static constexpr bool includes = class_set<Given>;
};

/// The first list of classes among the options.
constexpr const auto& given_classes(const auto&... options) {
    return pick<list_of_classes>(options..., none_given);
}

} // namespace foregone::csv
