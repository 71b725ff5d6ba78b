#pragma once

/// Rows of inputs and targets, owned or viewed, and the concept that training reads them through.

#include <foregone/math/vector.hpp>
#include <foregone/model/names.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// Some of a row's inputs, at one bit each.
template <std::size_t Inputs>
struct input_set {
    std::uint32_t words[Inputs / 32 + 1]{};

    [[nodiscard]] constexpr bool has(std::size_t input) const {
        return (words[input / 32] >> input % 32 & 1) != 0;
    }
    constexpr void add(std::size_t input) { words[input / 32] |= std::uint32_t{1} << input % 32; }

    [[nodiscard]] constexpr std::size_t size() const {
        int count = 0;
        for (const std::uint32_t each : words) count += __builtin_popcountl(each);
        return static_cast<std::size_t>(count);
    }
};

/// One row of data. Where the target is a class, `label` is its number among the data's classes, and the
/// target is that number too, unless the classes are whole numbers themselves.
template <class T, std::size_t Inputs, std::size_t Targets>
struct example {
    vector<T, Inputs> inputs;
    vector<T, Targets> targets;
    std::size_t label = 0;
    std::uint32_t group = 0;     ///< Shared by the rows of one session, machine or file.
    std::uint32_t recording = 0; ///< Changes where a row of a group does not follow on from the one before.
    input_set<Inputs> filled{};  ///< The inputs that were missing.
};

struct missing_counts {
    std::size_t filled_cells = 0;
    std::size_t dropped_rows = 0; ///< In reading, so that both parts of a split have the same count.
    bool mirrored = false;        ///< The targets are the inputs, and so are filled with them.
};

/// Which inputs are categories, and the fingerprint of their names.
template <std::size_t Inputs>
struct categorical_inputs : input_set<Inputs> {
    column_names names{};

    [[nodiscard]] static constexpr categorical_inputs of(const auto& list) {
        categorical_inputs made{{}, list.fingerprint()};
        if constexpr (requires { list.inputs; })
            for (std::size_t k = 0; k < list.size(); ++k) made.add(list.inputs[k]);
        return made;
    }
};

namespace detail {

/// How many elements an array or a container has.
template <class Storage>
constexpr std::size_t length(const Storage& storage) {
    if constexpr (std::is_array_v<Storage>)
        return std::extent_v<Storage>;
    else
        return storage.size();
}

template <class Storage>
constexpr auto* first_of(Storage& storage) {
    if constexpr (std::is_array_v<Storage>)
        return +storage;
    else
        return storage.data();
}

} // namespace detail

/// A fixed number of examples. Its categories are part of its type, because they shape the model.
template <class T, std::size_t Rows, std::size_t Inputs, std::size_t Targets, class Classes = no_classes,
          auto Categories = no_categories{}>
struct dataset {
    using scalar = T;
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t targets = Targets;
    static constexpr auto categories = Categories;

    example<T, Inputs, Targets> rows[Rows];
    Classes classes{};
    column_names input_names{};
    column_names target_names{};
    categorical_inputs<Inputs> categorical{};
    missing_counts missing{};

    [[nodiscard]] static constexpr std::size_t size() { return Rows; }

    /// The name of the class that a model's outputs stand for.
    [[nodiscard]] constexpr auto class_name(const auto& prediction) const {
        return foregone::class_name(classes, prediction);
    }
};

/// Examples that the caller owns, and whose count is known only at run time: `data_view{rows, count}`.
template <class T, std::size_t Inputs, std::size_t Targets, class Classes = no_classes,
          auto Categories = no_categories{}>
struct data_view {
    using scalar = T;
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t targets = Targets;
    static constexpr auto categories = Categories;

    const example<T, Inputs, Targets>* rows = nullptr;
    std::size_t count = 0;
    Classes classes{};
    column_names input_names{};
    column_names target_names{};
    categorical_inputs<Inputs> categorical{};
    missing_counts missing{};

    [[nodiscard]] constexpr std::size_t size() const { return count; }

    [[nodiscard]] constexpr auto class_name(const auto& prediction) const {
        return foregone::class_name(classes, prediction);
    }
};

template <class T, std::size_t Inputs, std::size_t Targets, class Classes = no_classes>
data_view(const example<T, Inputs, Targets>*, std::size_t, Classes = {}, column_names = {}, column_names = {})
    -> data_view<T, Inputs, Targets, Classes>;

/// What training, scoring and calibration read: `rows[i]` is an `example`.
template <class D>
concept data_source = requires(const D& data, std::size_t i) {
    { data.size() } -> std::same_as<std::size_t>;
    { data.rows[i] } -> std::convertible_to<const example<typename D::scalar, D::inputs, D::targets>&>;
    { data.classes.size() } -> std::same_as<std::size_t>;
};

/// The inputs of a row, for looking at a few `cells`. Data that has to put its rows together spares that.
template <data_source Data>
constexpr decltype(auto) inputs_at(const Data& data, std::size_t row) {
    if constexpr (requires { data.rows.inputs_at(row); })
        return data.rows.inputs_at(row);
    else if constexpr (std::is_reference_v<decltype(data.rows[row])>)
        return (data.rows[row].inputs);
    else
        return vector<typename Data::scalar, Data::inputs>(data.rows[row].inputs);
}

/// The names of a data source's input and target columns. One of your own need not have them.
template <data_source Data>
constexpr model_names column_names_of(const Data& data) {
    model_names names;
    if constexpr (requires { data.input_names; }) names.inputs = data.input_names;
    if constexpr (requires { data.target_names; }) names.outputs = data.target_names;
    return names;
}

/// The categories that are part of a data source's type. Those of a file that is read at run time are not.
template <class Data>
inline constexpr auto categories_in_type = [] {
    if constexpr (requires { std::type_identity<std::bool_constant<Data::categories.size() == 0>>{}; })
        return Data::categories;
    else
        return no_categories{};
}();

template <data_source Data>
constexpr categorical_inputs<Data::inputs> categorical_inputs_of(const Data& data) {
    if constexpr (requires { data.categorical; })
        return data.categorical;
    else
        return {};
}

/// Whether the data numbers its categories as this list does. Data without any names is taken at its word.
template <data_source Data>
constexpr bool has_categories(const Data& data, const auto& list) {
    const column_names names = categorical_inputs_of(data).names;
    return names == list.fingerprint() || (!names.known() && !column_names_of(data).inputs.known());
}

template <data_source Data>
constexpr missing_counts missing_counts_of(const Data& data) {
    if constexpr (requires { data.missing; })
        return data.missing;
    else
        return {};
}

template <data_source Data>
using view_of_data = data_view<typename Data::scalar, Data::inputs, Data::targets, decltype(Data::classes),
                               categories_in_type<Data>>;

/// Other rows with the classes, the categories and the names of `data`.
template <data_source Data>
constexpr view_of_data<Data>
view_like(const Data& data, const example<typename Data::scalar, Data::inputs, Data::targets>* rows,
          std::size_t count) {
    const auto [inputs, targets] = column_names_of(data);
    return {rows, count, data.classes, inputs, targets, categorical_inputs_of(data), missing_counts_of(data)};
}

} // namespace foregone
