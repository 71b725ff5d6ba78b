#pragma once

/// Which mistake a question has, if any. The entry point reports it, so that the compiler's trail of notes is
/// one step long.

#include <foregone/kernels/ieee_arithmetic.hpp>
#include <foregone/prove/difference.hpp>
#include <foregone/prove/errors.hpp>
#include <foregone/prove/int8/bounded_model.hpp>
#include <foregone/prove/options.hpp>
#include <foregone/prove/polytope.hpp>
#include <foregone/prove/property.hpp>
#include <foregone/prove/search/monotonic_goal.hpp>
#include <foregone/prove/search/property_goal.hpp>
#include <foregone/prove/search/range_goal.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// The question that `bounds` asks. Those of `prove` are properties.
struct output_ranges {};

template <class Question>
inline constexpr bool names_a_class = std::is_same_v<Question, prediction>;
template <class Inner>
inline constexpr bool names_a_class<negation<Inner>> = names_a_class<Inner>;
template <bool NeedsBoth, class... Sides>
// NOLINTNEXTLINE(misc-redundant-expression): both sides may be of one type
inline constexpr bool names_a_class<junction<NeedsBoth, Sides...>> = (names_a_class<Sides> || ...);

template <class Question>
inline constexpr std::size_t outputs_named = 0;
template <a_property Question>
inline constexpr std::size_t outputs_named<Question> = Question::width;

template <class Question>
inline constexpr std::size_t inputs_named = 0;
template <a_property Question>
inline constexpr std::size_t inputs_named<Question> = Question::input_width;

template <class Model, class Question, class Conditions>
struct goal_for : std::type_identity<property_goal<Model, Question, Conditions>> {};
template <class Model, std::size_t Output, class Conditions>
struct goal_for<Model, monotonicity<Output>, Conditions>
    : std::type_identity<monotonic_goal<Model, Output, Conditions>> {};
template <class Model, class Conditions>
struct goal_for<Model, output_ranges, Conditions> : std::type_identity<range_goal<Model, Conditions>> {};

template <class Model, class Region, class Question>
using goal_of = typename goal_for<Model, Question, typename region_parts<Region>::conditions_type>::type;

/// A piece of propagation may start at the end of a slice, and so has only the slice's head room. Examining a
/// box waits for a new slice, and its estimate is generous.
struct size_limits {
    std::size_t weights; ///< All are read in one constant expression, and dense ones are copied.
    steps piece;
    steps examination;
};
inline constexpr size_limits compiled_limits{50'000, 3 * slice_budget / 2, 4 * slice_budget};
inline constexpr size_limits native_limits{16'000'000, unlimited, unlimited};

template <class Model>
concept knows_front = !has_front<Model> || std::is_void_v<typename float_lowering<front_of<Model>>::mistake>;

/// Whether a `bounded_model` can be made of a type.
template <class Model>
struct model_check {
    using mistake = std::conditional_t<any_refused<Model>, refused, not_a_model<Model>>;
};
template <float_network Model>
struct model_check<Model> {
    using mistake = first_mistake_of<unless<!ill_formed<Model>, refused>,
                                     unless<knows_front<Model>, start_behind_front<front_of<Model>>>,
                                     typename float_lowering<Model>::mistake>;
};
template <has_int8_core Model>
struct model_check<Model> {
    using mistake =
        first_mistake_of<unless<!has_front<Model> || only_indicates<Model> || only_reorders<Model>,
                                start_behind_front<front_of<Model>>>,
                         typename int8_lowering<Model>::mistake>;
};
template <class First, class Second>
struct model_check<difference<First, Second>> {
    using mistake =
        first_mistake_of<typename model_check<First>::mistake, typename model_check<Second>::mistake>;
};

template <class Model>
concept boundable = std::is_void_v<typename model_check<Model>::mistake>;

template <boundable First, boundable Second>
struct model_check<difference<First, Second>> {
    using one = bounded_model<First>;
    using other = bounded_model<Second>;
    using mistake = unless<
        std::is_same_v<typename one::scalar, typename other::scalar> &&
            std::is_floating_point_v<typename one::scalar> && one::inputs == other::inputs &&
            one::outputs == other::outputs &&
            categories_of<First>.fingerprint() == categories_of<Second>.fingerprint(),
        models_cannot_be_subtracted<shape<one::inputs, one::outputs>, shape<other::inputs, other::outputs>>>;
};

template <class Question, class... Options>
inline constexpr bool takes_options =
    sizeof...(Options) == (times_given<exactly<budget>, Options...> > 0) +
                              (times_given<exactly<work_limit>, Options...> > 0) +
                              std::size_t{times_given<exactly<tightness>, Options...> != 0 &&
                                          std::is_same_v<Question, output_ranges>};

template <size_limits Limits, class Model, class Box, class Question, class... Options>
struct question_check {
    using known = bounded_model<Model>;
    using mistake = first_mistake_of<
        unless<!any_refused<Box>, refused>,
        unless<!kernels::is_fast_math, fast_math_is_on<typename known::scalar>>,
        unless<std::is_same_v<typename region_parts<Box>::hull, box<known::inputs>>,
               box_does_not_fit<expected_count<known::inputs>, typename region_parts<Box>::hull>>,
        unless<region_parts<Box>::is_convex, not_a_condition<expected_count<known::inputs>>>,
        unless<known::weight_count <= Limits.weights && known::value_count <= most_values,
               too_large_to_prove<weight_count<known::weight_count>, value_count<known::value_count>>>,
        unless<takes_options<Question, Options...>, not_a_proof_option<Options...>>,
        unless<a_property<Question> || std::is_same_v<Question, output_ranges>, not_a_property<Question>>,
        unless<!is_monotonicity<Question> || requires { typename known::relaxed; },
               monotonicity_of_a_difference<Question>>,
        unless<!names_a_class<Question> || std::is_floating_point_v<typename known::scalar>,
               class_of_rounded_outputs<Question>>,
        unless<inputs_named<Question> <= known::inputs,
               property_names_no_input<expected_count<known::inputs>, given_count<inputs_named<Question>>>>,
        unless<outputs_named<Question> <= known::outputs,
               property_does_not_fit<expected_count<known::outputs>, given_count<outputs_named<Question>>>>>;
};

template <steps Piece, steps Most>
using unless_fits_slice =
    unless<Piece <= Most, too_wide_to_prove<steps_in_one_piece<Piece>, most_steps<Most>>>;

/// The `error` for the first mistake. Each step needs the one before it to have passed.
template <size_limits Limits, class Model, class Box, class Question, class... Options>
constexpr auto question_mistake() {
    using asked = question_check<Limits, Model, Box, Question, Options...>;
    if constexpr (!boundable<Model>)
        return error<typename model_check<Model>::mistake>;
    else if constexpr (!std::is_void_v<typename asked::mistake>)
        return error<typename asked::mistake>;
    else
        return error<first_mistake_of<
            unless_fits_slice<bounded_model<Model>::longest_piece, Limits.piece>,
            unless_fits_slice<goal_of<Model, Box, Question>::examination_cost, Limits.examination>>>;
}

} // namespace foregone::proving
