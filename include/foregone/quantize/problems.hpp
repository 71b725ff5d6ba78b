#pragma once

/// All that can go wrong in making, checking or calling an int8 model.

#include <foregone/support/problems.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

/// The most terms that one output may sum.
inline constexpr std::size_t widest_int8_layer = 16384;

/// Softmax adds up a power of at most 2¹⁵ for each unit, in 32 bits.
inline constexpr std::size_t widest_int8_softmax = (1U << (32 - 15)) - 1;

/// One row's pass must fit into one constant expression, and so must a copy of all weights.
inline constexpr std::size_t most_compiled_multiply_accumulates = 1'000'000;

/// Labels for the facts in an error.
template <std::size_t Number> // a layer without a number of its own
struct before_written_layer;
template <std::size_t Number>
struct input_number;
template <std::size_t Number>
struct output_number;
template <auto Scales>
struct given_scales;

// Quantising.

FOREGONE_MISTAKE(not_a_float_network, "quantize takes a float network, then the data to calibrate it on");
FOREGONE_MISTAKE(no_calibration_data, "quantize learns the ranges from data; write quantize<model, data>()");
FOREGONE_MISTAKE(no_int8_form_of_layer,
                 "quantize does not know this layer, or it has state; declare its form as docs/tour.md "
                 "says, or specialise fg::affine_form for it");
FOREGONE_MISTAKE(no_int8_form_of_activation,
                 "quantize takes element-wise activations, softmax and log_softmax; "
                 "apply this one to the quantised model's outputs instead");
FOREGONE_MISTAKE(maximum_is_not_plain, "an int8 maximum reads one signal and has no activation; list the "
                                       "activation as the next entry of the network");
FOREGONE_MISTAKE(join_hides_channels, "a join that shares filters must declare input_shape and second_shape, "
                                      "and have a filter for each output channel");
FOREGONE_MISTAKE(too_wide_for_int8, "an output of an int8 layer sums at most 16384 inputs");
FOREGONE_MISTAKE(softmax_too_wide_for_int8, "an int8 softmax has at most 131071 units");
FOREGONE_MISTAKE(too_large_to_quantize, "a compiler quantises at most 1,000,000 multiply-accumulates; call "
                                        "quantize(model, data) at run time");
FOREGONE_MISTAKE(too_much_to_calibrate, "this calibration needs too much of the compiler's memory; give it "
                                        "fewer rows, or use FOREGONE_QUANTIZE(name, model, data)");
FOREGONE_MISTAKE(too_many_outliers, "choosing ranges for the inputs that have outliers needs too much of the "
                                    "compiler's memory; use FOREGONE_QUANTIZE(name, model, data)");

enum class quantization_problem {
    none,
    no_rows,
    other_input_columns,
    other_sample_rate,
    not_finite,     ///< on `row`
    could_overflow, ///< the scales are chosen to rule this out, and it is checked all the same
};

FOREGONE_PROBLEM(quantization_problem::no_rows, "the data has no rows; quantize needs at least one");
FOREGONE_PROBLEM(quantization_problem::other_sample_rate,
                 "the data has another sample rate than the model is designed for; resample it");
FOREGONE_PROBLEM(quantization_problem::other_input_columns,
                 "the inputs have other names, or another order, or other categories than in training");
FOREGONE_PROBLEM(quantization_problem::not_finite, "on this row of the data, an input or a unit of the float "
                                                   "model is infinite or NaN; check the row and the weights");
FOREGONE_PROBLEM(quantization_problem::could_overflow, "an int8 accumulator could overflow");

// Comparing.

FOREGONE_MISTAKE(models_do_not_match,
                 "quantization_error takes a float model, then the int8 model made from it, then data");
FOREGONE_MISTAKE(too_much_to_compare,
                 "this comparison needs too much of the compiler's memory; give it fewer "
                 "rows, or call quantization_error(model, quantized, data) at run time");

// Integers at both ends.

FOREGONE_MISTAKE(front_needs_floats, "a front works in integers only if it is one one_hot, features or "
                                     "channels_last; use the int8 model");
FOREGONE_MISTAKE(not_quantized, "integer_only takes the result of fg::quantize, not the float model");

enum class scaling_problem {
    none,
    bad_scale,
    input_too_large,  ///< in `column`
    output_too_large, ///< likewise
};

FOREGONE_PROBLEM(scaling_problem::bad_scale, "each of fg::scales must be between 1e-9 and 1e9");
FOREGONE_PROBLEM(scaling_problem::input_too_large,
                 "times its scale, this input (counting from 1) does not fit "
                 "32 bits; choose smaller fg::scales");
FOREGONE_PROBLEM(scaling_problem::output_too_large, "times its scale, this output (counting from 1) does not "
                                                    "fit 32 bits; choose smaller fg::scales");

// Calling.

FOREGONE_MISTAKE(inputs_are_not_codes,
                 "a core takes int8_t codes; encode the inputs first, or call the quantised model itself");
FOREGONE_MISTAKE(readings_are_not_integers, "an integer-only model takes integer readings; call the "
                                            "quantised model itself with floating-point inputs");

} // namespace foregone
