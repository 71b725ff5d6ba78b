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
#include <foregone/host/files.hpp>
#include <foregone/host/literals.hpp>
#include <foregone/io/c_calls.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(no_c_code, "write_c needs a layer of your own to have a form and no state, and an "
                            "activation of your own to have a c_code; "
                            "or use foregone_c_library");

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
constexpr auto c_mistake(graph<Input, Nodes...> /*layers*/) {
    return foregone::error<first_mistake_of<
        void, unless<c99::layer_in_c<typename Nodes::layer>, no_c_code<typename Nodes::layer>>...>>;
}

void ensure_exportable(const auto& model, const std::string& name) {
    if (!is_identifier(name) || name[0] == '_')
        fail(name, "the model's name must be a C identifier, such as iris");
    if constexpr (requires { model.message(); })
        if (!model) fail(name, model.message());
}

} // namespace detail

/// Writes `name.h` and `name.c`. Like any function here it throws if it cannot, so it gives only true.
template <reading_type Reading = void, exportable_model Model>
bool write_c(const Model& model, const std::string& name) {
    using kind = weights_format::kind_of<Model>;
    if constexpr (constexpr auto in_front = detail::c_mistake(weights_format::graph_before_core<kind>());
                  a_mistake<decltype(in_front)>) {
        refuse(in_front);
    } else if constexpr (constexpr auto mistake = detail::c_mistake(typename kind::graph{});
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
template <reading_type Reading = void, exportable_model Model>
bool write_c_library(const Model& model, const std::string& name, const std::string& definition,
                     const std::string& variable = "model") {
    detail::ensure_exportable(model, name);
    const c99::generated files = c99::c_library<c_calls_for<Model, Reading>>(model, c99::class_names(model),
                                                                             name, definition, variable);
    write_file(files.header, name + ".h");
    write_file(files.source, name + ".cpp");
    return true;
}

} // namespace foregone::host
