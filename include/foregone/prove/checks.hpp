#pragma once

/// What can be wrong with a question. A check gives the `error`, or `nullptr` if all is well.
/// The entry point reports it, so that the compiler's trail of notes is one step long.

#include <foregone/kernels/ieee_arithmetic.hpp>
#include <foregone/prove/difference.hpp>
#include <foregone/prove/int8/bounded_model.hpp>
#include <foregone/prove/property.hpp>
#include <foregone/prove/search/monotonic_goal.hpp>
#include <foregone/prove/search/property_goal.hpp>
#include <foregone/prove/search/range_goal.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

template <class Given>
struct not_a_model {
    static_assert(never<Given>,
                  "foregone: the first argument must be a network, an int8 model or a difference");
};

template <class... Facts>
struct models_cannot_be_subtracted {
    static_assert(
        never<Facts...>,
        "foregone: a difference needs two models with the same floating-point scalar, inputs and outputs");
};

template <class... Facts>
struct box_does_not_fit {
    static_assert(never<Facts...>, "foregone: give a box<N> with one range for each input of the model");
};

template <class Scalar>
struct fast_math_is_on {
    static_assert(never<Scalar>, "foregone: a proof rests on IEEE arithmetic; compile the model and its "
                                 "proofs without -ffast-math or FOREGONE_ALLOW_FAST_MATH");
};

template <std::size_t Count>
struct weight_count;

template <class... Facts>
struct too_large_to_prove {
    static_assert(never<Facts...>,
                  "foregone: the prover takes 50,000 weights in angle brackets; run it natively with "
                  "round brackets for up to 16,000,000 weights and 32,768 values in all stages");
};

template <class... Facts>
struct too_much_to_prove {
    static_assert(never<Facts...>, "foregone: this search needs too much of the compiler's memory; give it a "
                                   "smaller budget or box, or run it natively with round brackets");
};

template <steps>
struct steps_in_one_piece;
template <steps>
struct most_steps;

template <class... Facts>
struct too_wide_to_prove {
    static_assert(never<Facts...>,
                  "foregone: a layer is too wide for the prover in angle brackets, which takes "
                  "a softmax of 100 units; run it natively with round brackets");
};

template <class... Facts>
struct property_does_not_fit {
    static_assert(never<Facts...>, "foregone: the property names an output that the model lacks");
};

template <class Property>
struct monotonicity_needs_a_float_network {
    static_assert(never<Property>,
                  "foregone: prove monotonicity of the float network; an int8 form can drop by "
                  "twice its largest_difference more");
};

template <class Property>
struct class_of_rounded_outputs {
    static_assert(never<Property>,
                  "foregone: an integer-only model classifies before it rounds; prove that one "
                  "output is strictly greater than each other, which implies its class");
};

template <class Given>
struct not_a_property {
    static_assert(never<Given>, "foregone: this is no property; write one like output<0>.within(0, 1), and "
                                "prove each rises_with_input or falls_with_input on its own");
};

template <class... Given>
struct not_a_proof_option {
    static_assert(never<Given...>,
                  "foregone: prove takes budget{boxes}; bounds takes that and tightness{share}");
};

namespace proving {

template <class Property>
inline constexpr bool is_monotonicity = false;
template <std::size_t Output>
inline constexpr bool is_monotonicity<monotonicity<Output>> = true;

template <class Property>
inline constexpr bool names_a_class = std::is_same_v<Property, prediction>;
template <class Inner>
inline constexpr bool names_a_class<negation<Inner>> = names_a_class<Inner>;
template <bool NeedsBoth, class... Sides>
// NOLINTNEXTLINE(misc-redundant-expression): both sides may be of one type
inline constexpr bool names_a_class<junction<NeedsBoth, Sides...>> = (names_a_class<Sides> || ...);

template <class Model, class Property>
struct goal_of : std::type_identity<property_goal<Model, Property>> {};
template <class Model, std::size_t Output>
struct goal_of<Model, monotonicity<Output>> : std::type_identity<monotonic_goal<Model, Output>> {};

/// Relaxing a stage and judging a box cannot stop half way. The first may start at the end of a slice, and
/// the second waits for a new one; its estimate is generous.
struct size_limits {
    std::size_t weights; ///< The prover's copy is made in one constant expression, or at 16 bytes each.
    steps stage;
    steps judgement;
};
inline constexpr size_limits compiled_limits{50'000, 600'000, 1'600'000};
inline constexpr size_limits native_limits{16'000'000, unlimited, unlimited};

template <class Model>
inline constexpr bool is_difference = false;
template <class First, class Second>
inline constexpr bool is_difference<difference<First, Second>> = true;

/// Lowering gives the type of a chain, or else an error.
template <class Lowered>
constexpr auto lowering_mistake() {
    if constexpr (std::is_pointer_v<Lowered>)
        return Lowered{};
    else
        return nullptr;
}

template <class Model>
constexpr auto model_mistake() {
    if constexpr (any_refused<Model>) {
        return error<refused>;
    } else if constexpr (float_network<Model>) {
        return lowering_mistake<decltype(lower<Model>())>();
    } else if constexpr (has_int8_core<Model>) {
        return lowering_mistake<decltype(lower_quantized<Model>())>();
    } else if constexpr (!is_difference<Model>) {
        return error<not_a_model<Model>>;
    } else if constexpr (a_mistake<decltype(model_mistake<decltype(Model::first)>())>) {
        return model_mistake<decltype(Model::first)>();
    } else if constexpr (a_mistake<decltype(model_mistake<decltype(Model::second)>())>) {
        return model_mistake<decltype(Model::second)>();
    } else {
        using one = enclosure<decltype(Model::first)>;
        using other = enclosure<decltype(Model::second)>;
        if constexpr (std::is_same_v<typename one::scalar, typename other::scalar> &&
                      std::is_floating_point_v<typename one::scalar> && one::inputs == other::inputs &&
                      one::outputs == other::outputs)
            return nullptr;
        else
            return error<models_cannot_be_subtracted<shape<one::inputs, one::outputs>,
                                                     shape<other::inputs, other::outputs>>>;
    }
}

template <size_limits Limits, class Model, class Box>
constexpr auto question_mistake() {
    using known = enclosure<Model>;
    if constexpr (any_refused<Box>)
        return error<refused>;
    else if constexpr (a_mistake<decltype(model_mistake<Model>())>)
        return model_mistake<Model>();
    else if constexpr (kernels::is_fast_math)
        return error<fast_math_is_on<typename known::scalar>>;
    else if constexpr (!std::is_same_v<Box, box<known::inputs>>)
        return error<box_does_not_fit<expected_count<known::inputs>, Box>>;
    else if constexpr (known::weight_count > Limits.weights || known::value_count > most_values)
        return error<too_large_to_prove<weight_count<known::weight_count>>>;
    else
        return nullptr;
}

template <size_limits Limits, class Model, class Goal>
constexpr auto slicing_mistake() {
    if constexpr (constexpr steps stage = enclosure<Model>::dearest_stage; stage > Limits.stage)
        return error<too_wide_to_prove<steps_in_one_piece<stage>, most_steps<Limits.stage>>>;
    else if constexpr (Goal::judge_cost > Limits.judgement)
        return error<too_wide_to_prove<steps_in_one_piece<Goal::judge_cost>, most_steps<Limits.judgement>>>;
    else
        return nullptr;
}

template <size_limits Limits, class Model, class Box, class... Options>
constexpr auto bounds_mistake() {
    if constexpr (a_mistake<decltype(question_mistake<Limits, Model, Box>())>)
        return question_mistake<Limits, Model, Box>();
    else if constexpr (!((std::is_same_v<Options, budget> || std::is_same_v<Options, tightness> ||
                          std::is_same_v<Options, work_limit>) &&
                         ...))
        return error<not_a_proof_option<Options...>>;
    else
        return slicing_mistake<Limits, Model, range_goal<Model>>();
}

template <size_limits Limits, class Model, class Box, class Property, class... Options>
constexpr auto proof_mistake() {
    if constexpr (a_mistake<decltype(question_mistake<Limits, Model, Box>())>)
        return question_mistake<Limits, Model, Box>();
    else if constexpr (!((std::is_same_v<Options, budget> || std::is_same_v<Options, work_limit>) && ...))
        return error<not_a_proof_option<Options...>>;
    else if constexpr (!output_property<Property> && !is_monotonicity<Property>)
        return error<not_a_property<Property>>;
    else if constexpr (is_monotonicity<Property> && !float_network<Model>)
        return error<monotonicity_needs_a_float_network<Property>>;
    else if constexpr (names_a_class<Property> && std::is_integral_v<typename enclosure<Model>::scalar>)
        return error<class_of_rounded_outputs<Property>>;
    else if constexpr (Property::width > enclosure<Model>::outputs)
        return error<
            property_does_not_fit<expected_count<enclosure<Model>::outputs>, given_count<Property::width>>>;
    else
        return slicing_mistake<Limits, Model, typename goal_of<Model, Property>::type>();
}

} // namespace proving
} // namespace foregone
