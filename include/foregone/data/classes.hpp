#pragma once

/// Lists of class names. Each has `size()`, `operator[]` for a label's name, `find` for a name's label, and
/// `named`, which is false when the classes are whole numbers, spelled as in "-1", "0" and "12".

#include <foregone/model/names.hpp>
#include <foregone/model/packed_names.hpp>
#include <foregone/support/packs.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace foregone {

/// Classes whose count is part of the type, and that can be a template argument: those of a file that the
/// compiler read, or `class_list{"idle", "running"}` or `class_list{0, 1, 2}`, numbered as written.
template <std::size_t Count, std::size_t Letters, bool Named = true>
struct class_list : detail::packed_names<Count, Letters> {
    static constexpr bool named = Named;

    /// Every name is empty.
    constexpr class_list() {
        for (std::size_t label = 0; label < Count; ++label) this->set(label, std::string_view{});
    }

    template <class... Names>
        requires(sizeof...(Names) == Count &&
                 detail::all_true<std::convertible_to<const Names&, std::string_view>...>)
    constexpr class_list(const Names&... names) {
        std::size_t label = 0;
        for (const std::string_view name : {std::string_view(names)...}) this->set(label++, name);
    }

    template <class... Numbers>
        requires(sizeof...(Numbers) == Count && detail::all_true<std::same_as<Numbers, int>...>)
    constexpr class_list(Numbers... numbers) {
        std::size_t label = 0;
        for (const int number : {numbers...}) this->set(label++, number);
    }

    [[nodiscard]] static constexpr std::size_t size() { return Count; }

    constexpr void assign(const auto& others) {
        if (others.size() == Count) this->set_all(others);
    }

    /// The label of a name, or `size()`.
    [[nodiscard]] constexpr std::size_t find(std::string_view name) const {
        return detail::packed_names<Count, Letters>::find(name, 0, Count);
    }
};

template <std::size_t... Sizes>
class_list(const char (&... names)[Sizes]) -> class_list<sizeof...(Sizes), detail::sum_of<Sizes...>()>;

template <class... Numbers>
    requires detail::all_true<std::same_as<Numbers, int>...>
class_list(Numbers...) -> class_list<sizeof...(Numbers), sizeof "-2147483648" * sizeof...(Numbers), false>;

/// Classes whose count is known only at run time.
struct class_table : detail::packed_names<most_classes, most_class_letters> {
    std::size_t count = 0;
    bool named = false;

    [[nodiscard]] constexpr std::size_t size() const { return count; }
    [[nodiscard]] constexpr std::size_t find(std::string_view name) const {
        return packed_names::find(name, 0, count);
    }

    constexpr void assign(const auto& others) {
        count = set_all(others) ? others.size() : 0;
        named = others.named;
    }
};

/// The classes of a `constexpr` list, in a type that just holds them.
template <const auto& Classes>
constexpr auto shrink_to_fit() {
    if constexpr (Classes.size() == 0) {
        return no_classes{};
    } else {
        class_list<Classes.size(), Classes.starts[Classes.size()], Classes.named> list;
        list.assign(Classes);
        return list;
    }
}

template <class C>
concept class_set = requires(const C& classes, std::string_view name) {
    { classes.size() } -> std::same_as<std::size_t>;
    { classes.find(name) } -> std::same_as<std::size_t>;
    { classes.named } -> std::convertible_to<bool>;
};

} // namespace foregone
