#pragma once

/// Rows of inputs and targets, owned or viewed, and the concept that training reads them through.

#include <foregone/math/vector.hpp>
#include <foregone/model/names.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// One row of data. Where the target is a class, `label` is its number among the data's classes, and the
/// target is that number too, unless the classes are whole numbers themselves.
template <class T, std::size_t Inputs, std::size_t Targets>
struct example {
    vector<T, Inputs> inputs;
    vector<T, Targets> targets;
    std::size_t label = 0;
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

/// A fixed number of examples.
template <class T, std::size_t Rows, std::size_t Inputs, std::size_t Targets, class Classes = no_classes>
struct dataset {
    using scalar = T;
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t targets = Targets;

    example<T, Inputs, Targets> rows[Rows];
    Classes classes{};
    column_names input_names{};
    column_names target_names{};

    [[nodiscard]] static constexpr std::size_t size() { return Rows; }

    /// The name of the class that a model's outputs stand for.
    [[nodiscard]] constexpr auto class_name(const auto& prediction) const {
        return foregone::class_name(classes, prediction);
    }
};

/// Examples that the caller owns, and whose count is known only at run time: `data_view{rows, count}`.
template <class T, std::size_t Inputs, std::size_t Targets, class Classes = no_classes>
struct data_view {
    using scalar = T;
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t targets = Targets;

    const example<T, Inputs, Targets>* rows = nullptr;
    std::size_t count = 0;
    Classes classes{};
    column_names input_names{};
    column_names target_names{};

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

/// The names of a data source's input and target columns. One of your own need not have them.
template <data_source Data>
constexpr model_names column_names_of(const Data& data) {
    model_names names;
    if constexpr (requires { data.input_names; }) names.inputs = data.input_names;
    if constexpr (requires { data.target_names; }) names.outputs = data.target_names;
    return names;
}

} // namespace foregone
