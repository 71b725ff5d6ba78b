#pragma once

/// A model for firmware that is written in C: as C99 source, or as a library with a C header.
///
///   c/code, c/file          pieces of C, and a file that keeps only the definitions that it uses
///   c/walks, c/sums         the loops of a layer, from its form
///   c/routines/             the library's arithmetic, in C
///   c/…_layers              a layer's function in each arithmetic; also c/recurrent, c/signals, c/features
///   c/graph, c/steps        the layers of a graph, on a whole row or on one position
///   c/codings, c/detectors  the ends of a model; c/models joins them to its layers
///   c/header, c/self_test   what both routes share; c/source and c/library are the rest

#include <foregone/host/c/library.hpp>
#include <foregone/host/c/source.hpp>
#include <foregone/host/error.hpp>
#include <foregone/host/literals.hpp>
#include <foregone/host/write_file.hpp>
#include <foregone/io/c_calls.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(not_exportable,
                 "only a model can be written in C; of a result of train(...), give its .model");
FOREGONE_MISTAKE(not_a_reading_type, "readings are int8_t, uint8_t, int16_t, uint16_t or int32_t; "
                                     "for the model's own inputs, name no type");
FOREGONE_MISTAKE(no_c_code, "write_c needs a layer of your own to have a form and no state, and an "
                            "activation of your own to have a c_code; or use foregone_c_library");

} // namespace foregone

namespace foregone::host {

/// A float, int8 or integer-only model, or a detector.
template <class Model>
concept exportable_model =
    float_network<Model> || quantized_model<Model> || integer_only_model<Model> || detector_model<Model>;

/// The type of the inputs in C: `void` for the model's own, or the integers that a sensor gives.
template <class Reading>
concept reading_type =
    detail::one_of<Reading, void, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t>;

template <class Model, class Reading>
using c_calls_for = c_calls<weights_format::bare<Model>,
                            std::conditional_t<std::is_void_v<Reading>, typename Model::input_type, Reading>>;

namespace detail {

template <class Input, class... Nodes>
auto c_code_mistake(graph<Input, Nodes...> /*layers*/) -> std::type_identity<first_mistake_of<
    void, unless<c99::layer_in_c<typename Nodes::layer>, no_c_code<typename Nodes::layer>>...>>;

/// The `error` for the first mistake, or `nullptr`. Only C source needs each layer to be known.
template <class Model, class Reading, bool AsSource>
constexpr auto c_mistake() {
    if constexpr (any_refused<Model>) {
        return foregone::error<refused>;
    } else if constexpr (!exportable_model<Model>) {
        return foregone::error<not_exportable<Model>>;
    } else if constexpr (!reading_type<Reading>) {
        return foregone::error<not_a_reading_type<Reading>>;
    } else if constexpr (AsSource) {
        using kind = weights_format::kind_of<Model>;
        return foregone::error<first_mistake_of<
            typename decltype(detail::c_code_mistake(weights_format::graph_before_core<kind>()))::type,
            typename decltype(detail::c_code_mistake(typename kind::graph{}))::type>>;
    } else {
        return nullptr;
    }
}

void ensure_exportable(const auto& model, const std::string& name) {
    if (!is_identifier(name) || name[0] == '_')
        fail(name, "the model's name must be a C identifier, such as iris");
    ensure_made(model, name);
}

} // namespace detail

/// Writes `name.h` and `name.c`. Like any function here it throws if it cannot, so it gives only true.
template <class Reading = void, class Model>
bool write_c(const Model& model, const std::string& name) {
    if constexpr (constexpr auto mistake = detail::c_mistake<Model, Reading, true>();
                  a_mistake<decltype(mistake)>) {
        refuse(mistake);
    } else {
        detail::ensure_exportable(model, name);
        const c99::generated files =
            c99::c_source<c_calls_for<Model, Reading>>{model, name}.files(c99::class_names(model));
        write_file(files.header, name + ".h");
        write_file(files.source, name + ".c");
    }
    return true;
}

/// Writes `name.h` and `name.cpp`, which takes the model from the constant `variable` in the header
/// `definition`.
template <class Reading = void, class Model>
bool write_c_library(const Model& model, const std::string& name, const std::string& definition,
                     const std::string& variable = "model") {
    if constexpr (constexpr auto mistake = detail::c_mistake<Model, Reading, false>();
                  a_mistake<decltype(mistake)>) {
        refuse(mistake);
    } else {
        detail::ensure_exportable(model, name);
        const c99::generated files = c99::c_library<c_calls_for<Model, Reading>>(
            model, c99::class_names(model), name, definition, variable);
        write_file(files.header, name + ".h");
        write_file(files.source, name + ".cpp");
    }
    return true;
}

} // namespace foregone::host
