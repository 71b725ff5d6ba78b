#pragma once

/// What a model's inputs and outputs are called.
///
/// A model takes and gives numbers by position. So that data and weights files can be matched to it all the
/// same, it carries a fingerprint of the names on each side: eight bytes, however many names there are.
/// Classes are also kept as text where the type has room, to be printed, and to be matched one by one.

#include <foregone/math/floating.hpp>
#include <foregone/math/vector.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The names of some columns or classes, in their order, as one number: odd for columns, even for classes,
/// and 0 if there are none.
struct column_names {
    std::uint32_t fingerprint = 0;

    [[nodiscard]] constexpr bool known() const { return fingerprint != 0; }
    [[nodiscard]] constexpr bool are_classes() const { return known() && fingerprint % 2 == 0; }

    /// Columns without names may be any columns.
    [[nodiscard]] constexpr bool agree_with(column_names other) const {
        return !known() || !other.known() || *this == other;
    }
    [[nodiscard]] constexpr column_names or_else(column_names other) const { return known() ? *this : other; }

    friend constexpr bool operator==(column_names, column_names) = default;
};

/// The outputs are either classes or target columns.
struct model_names {
    column_names inputs{};
    column_names outputs{};

    [[nodiscard]] constexpr bool known() const { return inputs.known() || outputs.known(); }
    [[nodiscard]] constexpr bool agree_with(model_names other) const {
        return inputs.agree_with(other.inputs) && outputs.agree_with(other.outputs);
    }
    [[nodiscard]] constexpr model_names or_else(model_names other) const {
        return {inputs.or_else(other.inputs), outputs.or_else(other.outputs)};
    }
};

/// The classes of data whose targets are only numbers.
struct no_classes {
    static constexpr bool named = false;

    [[nodiscard]] static constexpr std::size_t size() { return 0; }
    [[nodiscard]] static constexpr std::size_t find(const auto& /*name*/) { return 0; }
};

/// The categories of inputs that are all numbers.
struct no_categories {
    [[nodiscard]] static constexpr std::size_t size(std::size_t /*input*/ = 0) { return 0; }
    [[nodiscard]] static constexpr int find(std::size_t /*input*/, const auto& /*name*/) { return -1; }
    [[nodiscard]] static constexpr std::size_t first_of(std::size_t /*input*/) { return 0; }
    [[nodiscard]] static constexpr column_names fingerprint() { return {}; }
};

/// A list of classes that has their names as text.
template <class Classes>
concept spelled_classes = requires(const Classes& classes) { classes[0]; };

/// FNV-1a, which takes in one byte at a time.
struct fnv_hash {
    static constexpr std::uint32_t basis = 2'166'136'261, prime = 16'777'619;

    std::uint32_t value = basis;

    constexpr void add(char byte) { value = (value ^ static_cast<unsigned char>(byte)) * prime; }
};

namespace detail {

constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

} // namespace detail

/// Weights files hold this, so it can never change: the hash of each name in lower case and its closing zero,
/// with the lowest two bits set to binary 10.
template <class Classes>
constexpr column_names fingerprint_of(const Classes& classes) {
    if (classes.size() == 0) return {};
    fnv_hash hash;
    if constexpr (spelled_classes<Classes>)
        for (std::size_t label = 0; label < classes.size(); ++label) {
            for (const char letter : classes[label]) hash.add(detail::lower_case(letter));
            hash.add(0);
        }
    return {(hash.value & ~3U) | 2};
}

/// A classifier's outputs. They know which class each stands for, so that a data set which numbers its
/// classes in another order still names the right one.
template <class Outputs, auto Classes>
struct class_scores : Outputs {
    static constexpr auto classes = Classes;
    using Outputs::operator=;
};

namespace detail {

/// It gives a `std::string_view` without naming it: that header would double the cost of including a model.
template <class Outputs>
constexpr auto name_among(const spelled_classes auto& classes, std::size_t label) -> decltype(classes[0]) {
    if (classes.size() != classes_for(Outputs::extent) || label >= classes.size()) return "";
    return classes[label];
}

} // namespace detail

/// The name of the `predicted_class`. It is empty when the outputs are not one for each class, or one of them
/// is NaN.
template <class Outputs, class T = typename Outputs::value_type>
    requires std::derived_from<Outputs, vector<T, Outputs::extent>>
constexpr auto class_name(const spelled_classes auto& classes, const Outputs& outputs) {
    std::size_t label = predicted_class(outputs);
    if constexpr (std::is_floating_point_v<T>)
        for (const T output : outputs.cells)
            if (math::is_nan(output)) label = SIZE_MAX;
    if constexpr (requires { Outputs::classes; })
        return detail::name_among<Outputs>(Outputs::classes, label);
    else
        return detail::name_among<Outputs>(classes, label);
}

} // namespace foregone
