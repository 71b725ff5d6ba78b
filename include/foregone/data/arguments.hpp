#pragma once

/// Checking the model and the data that a call in angle brackets is given, before anything reads them.

#include <foregone/data/mistakes.hpp>
#include <foregone/support/refusal.hpp>

#include <type_traits>

namespace foregone {

/// The `error` for a model and data that differ in their number of inputs, or `nullptr`.
template <class Model, class Data>
constexpr auto width_mistake() {
    if constexpr (Model::inputs == Data::inputs)
        return nullptr;
    else
        return error<inputs_do_not_fit<network_inputs<Model::inputs>, input_columns<Data::inputs>>>;
}

/// The `error` for the first mistake, or `nullptr`. `Suitable` says whether the caller can use such a model.
template <const auto& Model, const auto& Data, bool Suitable>
constexpr auto model_or_data_mistake() {
    using given = std::remove_cvref_t<decltype(Model)>;
    if constexpr (any_refused<decltype(Data)> || ill_formed<given>)
        return error<refused>;
    else if constexpr (a_mistake<decltype(argument_mistake<Model>())>)
        return argument_mistake<Model>();
    else if constexpr (!Suitable)
        return error<model_comes_first<given>>;
    else
        return data_mistake<Data>();
}

} // namespace foregone
