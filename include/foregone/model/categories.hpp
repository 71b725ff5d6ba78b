#pragma once

/// The categories of inputs that are text. Such an input is passed as one number: the position of its
/// category among those of that input.

#include <foregone/model/names.hpp>
#include <foregone/model/packed_names.hpp>
#include <foregone/support/packs.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace foregone {

/// The names of the categories of some inputs, which count from 0: `categories{0, "low", "high"}` says that
/// the first input is 0 for low and 1 for high. The list is in the order of the inputs.
template <std::size_t Count, std::size_t Letters>
struct categories : detail::packed_names<Count, Letters> {
    std::uint16_t inputs[Count]{}; ///< For each name, whose category it is.
    std::size_t count = 0;

    constexpr categories() = default;

    template <class... Names>
        requires(sizeof...(Names) == Count &&
                 detail::all_true<std::convertible_to<const Names&, std::string_view>...>)
    constexpr categories(std::uint16_t input, const Names&... names) {
        for (const std::string_view each : {std::string_view(names)...}) add(input, each);
    }

    /// Of all inputs, or of one. An input that is a number has none.
    [[nodiscard]] constexpr std::size_t size() const { return count; }
    [[nodiscard]] constexpr std::size_t size(std::size_t input) const {
        return first_of(input + 1) - first_of(input);
    }

    [[nodiscard]] constexpr std::string_view name(std::size_t input, std::size_t number) const {
        return number < size(input) ? (*this)[first_of(input) + number] : "";
    }

    /// The number of a category, or -1, which every model refuses.
    [[nodiscard]] constexpr int find(std::size_t input, std::string_view wanted) const {
        const std::size_t first = first_of(input), end = first_of(input + 1);
        const std::size_t found = detail::packed_names<Count, Letters>::find(wanted, first, end);
        return found == end ? -1 : static_cast<int>(found - first);
    }

    /// Blind to letter case, and never 0 unless the list is empty.
    [[nodiscard]] constexpr column_names fingerprint() const {
        fnv_hash hash;
        for (std::size_t k = 0; k < count; ++k) {
            for (const char letter : (*this)[k]) hash.add(detail::lower_case(letter));
            for (const int byte : {0, inputs[k] & 0xff, inputs[k] >> 8}) hash.add(static_cast<char>(byte));
        }
        return {count == 0 ? 0 : hash.value | 1};
    }

    /// Appends a category of the last input, or of a later one. False if there is no room.
    constexpr bool add(std::size_t input, std::string_view added) {
        if (count == Count || this->starts[count] + added.size() >= Letters) return false;
        inputs[count] = static_cast<std::uint16_t>(input);
        this->set(count++, added);
        return true;
    }

    /// Where the categories of an input begin, by binary search.
    [[nodiscard]] constexpr std::size_t first_of(std::size_t input) const {
        std::size_t low = 0;
        for (std::size_t high = count; low < high;)
            if (const std::size_t middle = (low + high) / 2; inputs[middle] < input)
                low = middle + 1;
            else
                high = middle;
        return low;
    }
};

template <std::size_t... Sizes>
categories(int, const char (&... names)[Sizes]) -> categories<sizeof...(Sizes), detail::sum_of<Sizes...>()>;

/// Categories whose count is known only at run time.
using category_table = categories<most_classes, most_class_letters>;

template <class List>
concept category_set = requires(const List& list, std::size_t input, std::string_view name) {
    { list.find(input, name) } -> std::same_as<int>;
};

/// The lists among the arguments as one. What does not fit is left out.
template <class... Arguments>
constexpr category_table joined_categories(const Arguments&... arguments) {
    category_table all;
    for (std::size_t input = 0, next = 0; input != SIZE_MAX; input = next) {
        next = SIZE_MAX;
        [[maybe_unused]] const auto append = [&](const auto& list) {
            if constexpr (requires { list.inputs[0], list.first_of(input); }) {
                std::size_t k = list.first_of(input);
                for (; k < list.size() && list.inputs[k] == input; ++k) all.add(input, list[k]);
                if (k < list.size() && list.inputs[k] < next) next = list.inputs[k];
            }
        };
        (append(arguments), ...);
    }
    return all;
}

/// The categories of a `constexpr` list, in a type that just holds them.
template <const auto& List>
constexpr auto fitted_categories() {
    if constexpr (List.size() == 0) {
        return no_categories{};
    } else {
        categories<List.size(), List.starts[List.size()]> fitted;
        for (std::size_t k = 0; k < List.size(); ++k) fitted.add(List.inputs[k], List[k]);
        return fitted;
    }
}

} // namespace foregone
