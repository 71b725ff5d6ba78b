#pragma once

/// Everything that can be wrong with a question to the prover, or keep it from an answer.

#include <foregone/support/problems.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone {

/// Why a proof failed, or bounds are looser than was asked.
enum class proof_problem {
    none,
    budget,
    rounding,
    depth,
    time,
    overflow,
    inverted_box,
    empty_region,
    bad_property,
    bad_noise,
    no_rows,
    other_categories,
    refuted
};

FOREGONE_PROBLEM(proof_problem::budget,
                 "unknown: the budget ran out; shrink the box, or raise it with a last argument like "
                 "budget{10'000}, which takes least time in round brackets at run time");
FOREGONE_PROBLEM(proof_problem::rounding,
                 "unknown: too close to call for the rounding errors; give the property a margin");
FOREGONE_PROBLEM(proof_problem::depth,
                 "unknown: splitting does not close the gap; shrink the box, or give the property a margin");
FOREGONE_PROBLEM(proof_problem::time, "unknown: the time ran out; raise the time_limit, or shrink the box");
FOREGONE_PROBLEM(proof_problem::overflow,
                 "unknown: a value may overflow, or a weight or the box is not finite; shrink the box");
FOREGONE_PROBLEM(
    proof_problem::inverted_box,
    "the box is inverted or NaN, or holds no category of an input; write box<N>{{lows...}, {highs...}}");
FOREGONE_PROBLEM(proof_problem::empty_region, "no input was found that meets the conditions; they contradict "
                                              "each other or the box, or leave no room between them");
FOREGONE_PROBLEM(proof_problem::bad_property,
                 "the property or a condition has a class or input that the model lacks, a "
                 "number out of range, or a category that rises or falls");
FOREGONE_PROBLEM(proof_problem::bad_noise,
                 "each radius of the noise must be a finite number, and not negative");
FOREGONE_PROBLEM(proof_problem::no_rows, "the data has no rows");
FOREGONE_PROBLEM(proof_problem::other_categories,
                 "the data has other categories than the model; read it with the model's");
FOREGONE_PROBLEM(proof_problem::refuted, "refuted: the model fails the property at the counterexample");

FOREGONE_MISTAKE(not_a_model, "the first argument must be a network, an int8 model or a difference");
FOREGONE_MISTAKE(no_rule_for, "the prover does not know this; give a layer a form, or specialise "
                              "activation_rule for an element-wise activation (docs/proofs.md)");
FOREGONE_MISTAKE(start_behind_front,
                 "the prover has no rule for this front; start behind it, with without_front(model) and a "
                 "box of features such as box_behind_front(model, data)");
FOREGONE_MISTAKE(
    models_cannot_be_subtracted,
    "a difference needs two models with the same floating-point scalar, inputs, categories and outputs");
FOREGONE_MISTAKE(fast_math_is_on, "a proof rests on IEEE arithmetic; compile the model and its proofs "
                                  "without -ffast-math or FOREGONE_ALLOW_FAST_MATH");
FOREGONE_MISTAKE(box_does_not_fit, "give a box<N> with one range for each input of the model");
FOREGONE_MISTAKE(not_a_condition, "where takes inequalities between inputs that the model has, such as "
                                  "input_value<1> <= 2 * input_value<0>, joined by &&; for a range or an "
                                  "equality write input_value<0>.within(low, high)");
FOREGONE_MISTAKE(property_names_no_input, "the property names an input that the model lacks");
FOREGONE_MISTAKE(not_data_to_prove, "this takes a data set, such as read_csv gives");
FOREGONE_MISTAKE(data_does_not_fit_proof, "the rows of the data must have as many inputs as the model");
FOREGONE_MISTAKE(noise_does_not_fit,
                 "give sensor_noise{radius}, or sensor_noise{radii...} with one for each input of the model");
FOREGONE_MISTAKE(not_a_proof_option,
                 "prove takes budget{boxes}; bounds takes that and tightness{share}, each once");
FOREGONE_MISTAKE(not_a_host_proof_option,
                 "host::prove takes time_limit{seconds}, threads{count} and budget{boxes}, each once; "
                 "host::bounds takes tightness{share} in place of threads");
FOREGONE_MISTAKE(not_a_property,
                 "this is no property; compare weighted sums of outputs and inputs with <, <=, > or >=, "
                 "write a range or an equality as output<0>.within(low, high), and prove each "
                 "rises_with_input(input, tolerance) or falls_with_input on its own");
FOREGONE_MISTAKE(property_does_not_fit, "the property names an output that the model lacks");
FOREGONE_MISTAKE(monotonicity_of_a_difference,
                 "prove monotonicity of each model, and not of their difference");
FOREGONE_MISTAKE(class_of_rounded_outputs,
                 "an integer-only model classifies before it rounds; prove that one output is strictly "
                 "greater than each other, which implies its class");
FOREGONE_MISTAKE(too_large_to_prove,
                 "the prover takes 50,000 weights in angle brackets; run it natively with round brackets for "
                 "up to 16,000,000 weights and 32,768 values in all layers");
FOREGONE_MISTAKE(too_wide_to_prove,
                 "a layer is too wide for the prover in angle brackets, which takes convolutions of 6,000 "
                 "products or a softmax of 100 units; run it natively with round brackets");
FOREGONE_MISTAKE(too_much_to_prove, "this search needs too much of the compiler's memory; give it a smaller "
                                    "budget or box, or run it natively with round brackets");

/// Labels for the facts in an error.
template <real... Values>
struct at_input;
template <real... Values>
struct gives_output;
template <real Amount>
struct fails_by;
template <real Amount>
struct may_fail_by;
template <std::size_t Count>
struct after_boxes;
template <std::size_t Count>
struct weight_count;
template <std::size_t Count>
struct value_count;
template <steps>
struct steps_in_one_piece;
template <steps>
struct most_steps;

} // namespace foregone
