#pragma once

/// What cannot be quantised, and how the compiler says so.

#include <foregone/data/arguments.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/conversion/grids.hpp>
#include <foregone/quantize/conversion/weighted_sums.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The most inputs that one layer may have.
inline constexpr std::size_t widest_int8_layer = 16384;

/// One row's pass must fit into one constant expression, through the float model and through the int8 one.
/// That has a weight for every input of every unit, even where the float layer shares them.
inline constexpr std::size_t most_compiled_multiply_accumulates = 1'000'000;

template <std::size_t Number>
struct input_number;
template <std::size_t Number>
struct output_number;
template <auto Scales>
struct given_scales;

template <class... Facts>
struct not_a_float_network {
    static_assert(never<Facts...>,
                  "foregone: quantize takes a float network, then the data to calibrate it on");
};

template <class... Facts>
struct no_int8_form_of_layer {
    static_assert(never<Facts...>,
                  "foregone: quantize does not know this layer; specialise fg::affine_form for it");
};

template <class... Facts>
struct no_int8_form_of_activation {
    static_assert(never<Facts...>,
                  "foregone: quantize takes element-wise activations, softmax and log_softmax; "
                  "apply this one to the quantised model's outputs instead");
};

template <class... Facts>
struct too_wide_for_int8 {
    static_assert(never<Facts...>, "foregone: an int8 layer takes at most 16384 inputs");
};

template <class... Facts>
struct too_large_to_quantize {
    static_assert(never<Facts...>, "foregone: a compiler quantises at most 1,000,000 multiply-accumulates; "
                                   "call quantize(model, data) at run time");
};

template <class... Facts>
struct too_much_to_calibrate {
    static_assert(never<Facts...>, "foregone: this calibration needs too much of the compiler's memory; give "
                                   "it fewer rows, or use FOREGONE_QUANTIZE(name, model, data)");
};

template <class... Facts>
struct too_many_outliers {
    static_assert(never<Facts...>,
                  "foregone: choosing ranges for the inputs that have outliers needs too much of the "
                  "compiler's memory; use FOREGONE_QUANTIZE(name, model, data)");
};

template <class... Facts>
struct nothing_to_calibrate_on {
    static_assert(never<Facts...>, "foregone: quantize needs at least one row of data");
};

template <class... Facts>
struct calibration_is_not_finite {
    static_assert(never<Facts...>,
                  "foregone: on this row of the data, an input or a unit of the float model is "
                  "infinite or NaN; check the row and the model's weights");
};

template <class... Facts>
struct not_quantized {
    static_assert(never<Facts...>,
                  "foregone: integer_only takes the result of fg::quantize, not the float model");
};

template <class... Facts>
struct scale_out_of_range {
    static_assert(never<Facts...>, "foregone: each of fg::scales must be between 1e-9 and 1e9");
};

template <class... Facts>
struct scaled_beyond_32_bits {
    static_assert(never<Facts...>, "foregone: times its scale, the range of this input or output (counting "
                                   "from 1) does not fit a 32-bit integer; choose smaller fg::scales");
};

/// Stands in for an integer-only model after an error.
struct refused_integer_model : refused {
    [[nodiscard]] static constexpr refused classify(const auto& /*readings*/) { return {}; }
    template <std::size_t Count>
    [[nodiscard]] static constexpr refused classify(const std::int32_t (& /*readings*/)[Count]) {
        return {};
    }
};

namespace detail {

// Each search gives an `error` for its caller to `refuse`, or `nullptr`. Refusing here would add the
// searches' own calls to the message.

template <class Model, std::size_t Index = 0, class Layer = typename Model::template layer_type<Index>>
constexpr auto int8_layer_mistake() {
    using activation = typename Layer::activation;
    if constexpr (!affine_layer<Layer>)
        return error<no_int8_form_of_layer<in_layer<Index>, Layer>>;
    else if constexpr (!requires { typename activation_plan<float, activation, std::int8_t>::type; })
        return error<no_int8_form_of_activation<in_layer<Index>, activation>>;
    else if constexpr (Layer::inputs > widest_int8_layer)
        return error<too_wide_for_int8<in_layer<Index>, given_count<Layer::inputs>>>;
    else if constexpr (Index + 1 < Model::depth)
        return int8_layer_mistake<Model, Index + 1>();
    else
        return nullptr;
}

template <class Model, class Data>
constexpr auto quantization_mistake() {
    if constexpr (Model::inputs != Data::inputs)
        return width_mistake<Model, Data>();
    else
        return int8_layer_mistake<Model>();
}

/// Whether the data's inputs are, as far as names can tell, those that the model was trained on.
constexpr bool has_inputs_of(const auto& model, const data_source auto& data) {
    return names_of(model).inputs.agree_with(column_names_of(data).inputs);
}

/// The mistakes in a model and its data that only angle brackets allow, or can see.
template <const auto& Model, const auto& Data>
constexpr auto compiled_arguments_mistake() {
    using model = std::remove_cvref_t<decltype(Model)>;
    if constexpr (!float_network<model> && !a_mistake<decltype(argument_mistake<Model>())>)
        return error<not_a_float_network<model>>;
    else if constexpr (constexpr auto mistake = model_or_data_mistake<Model, Data, true>();
                       a_mistake<decltype(mistake)>)
        return mistake;
    else if constexpr (Model.inputs == Data.inputs && !has_inputs_of(Model, Data))
        return error<problem<training_problem::other_input_columns>>;
    else
        return nullptr;
}

} // namespace detail

} // namespace foregone
