#pragma once

/// `bounds`, `prove` and `largest_difference`, each in both kinds of brackets.
///
/// The rest of this folder is in the order in which a question passes through it:
///
/// 1. checks.hpp looks for a mistake, from the table in errors.hpp.
/// 2. search/ splits the box, or the ranges of units, until each part is decided.
/// 3. propagate/ bounds the model over one part, by back-substitution through its graph.
/// 4. relax/ gives the linear constraints for each form of layer, and int8/ those for integer arithmetic.
///    rounding.hpp has what they all allow for rounding.
/// 5. report.hpp turns a proof that failed into a compile error.

#include <foregone/kernels/local.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/prove/checks.hpp>
#include <foregone/prove/report.hpp>
#include <foregone/prove/search/branch_and_bound.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace proving {

/// The default efforts. Plain `bounds` takes half of what one constant expression can afford, so that it
/// works in round brackets too. A proof, or a stated `tightness`, may take some seconds of compiling.
/// The proof of a model that angle brackets do not take gets about a second of running.
inline constexpr steps quick_effort = 3 * slice_budget / 2;
inline constexpr steps full_effort = 20 * slice_budget;
inline constexpr steps native_effort = 1000 * full_effort;

/// The resumable job behind a question. It refers to `model`.
template <class Model, class Box, class Question, class... Options>
constexpr auto search_job(const Model& model, const Box& region, const Question& question,
                          const Options&... options) {
    using goal = goal_of<Model, Box, Question>;
    using parts = region_parts<Box>;
    constexpr bool is_quick = !a_property<Question> && times_given<exactly<tightness>, Options...> == 0;
    constexpr bool is_native = a_property<Question> && goal::bounded::weight_count > compiled_limits.weights;
    constexpr steps effort = is_quick ? quick_effort : is_native ? native_effort : full_effort;
    constexpr steps affordable = effort / branch_and_bound<goal>::box_cost;
    const budget most = pick<exactly<budget>>(options..., budget{1 + affordable});
    if constexpr (a_property<Question>)
        return branch_and_bound<goal>{goal(model, question, parts::condition_of(region)),
                                      parts::hull_of(region), most.boxes};
    else
        return branch_and_bound<goal>{
            goal(model, pick<exactly<tightness>>(options..., tightness{}), parts::condition_of(region)),
            parts::hull_of(region), most.boxes};
}

/// Both the job and its state may be too large for the stack.
constexpr auto native_answer(const auto& make_job) {
    auto made = kernels::make_local(make_job);
    const decltype(make_job())& work = made;
    auto finished = kernels::make_local([&] { return run_whole(work); });
    return work.answer(finished);
}

template <const auto& Model, auto... Arguments>
inline constexpr auto job_of = proving::search_job(Model, Arguments...);

template <const auto& Job>
inline constexpr auto sliced_answer = Job.answer(run_sliced<Job>);

/// How many boxes a search needs is not known beforehand. So it is refused at once if its first box passes
/// the limit, and otherwise when it gets there.
template <const auto& Job, auto... Options>
constexpr auto memory_mistake() {
    using known = typename std::remove_cvref_t<decltype(Job)>::bounded;
    constexpr work_limit limit = pick<exactly<work_limit>>(
        Options..., detail::workload{known::substitution_cost, known::weight_count}.limit());
    constexpr detail::workload first_box{Job.box_cost};
    constexpr std::size_t most_slices = limit.millions * 1'000'000 / slice_budget;
    if constexpr (first_box.millions() >= limit.millions)
        return detail::workload_mistake<too_much_to_prove, first_box, limit>();
    else if constexpr (constexpr auto& last =
                           slices<Job>::template after<slices<Job>::template run<0, most_slices>()>;
                       !Job.done(last))
        return error<too_much_to_prove<after_boxes<last.boxes>, limit_in_millions<limit.millions>>>;
    else
        return nullptr;
}

/// All that can be wrong in angle brackets.
template <const auto& Model, auto Box, auto Question, auto... Options>
constexpr auto compiled_mistake() {
    using std::remove_cv_t;
    constexpr auto of_types =
        question_mistake<compiled_limits, std::remove_cvref_t<decltype(Model)>, remove_cv_t<decltype(Box)>,
                         remove_cv_t<decltype(Question)>, remove_cv_t<decltype(Options)>...>();
    if constexpr (a_mistake<decltype(argument_mistake<Model>())>)
        return argument_mistake<Model>();
    else if constexpr (a_mistake<decltype(of_types)>)
        return of_types;
    else
        return memory_mistake<job_of<Model, Box, Question, Options...>, Options...>();
}

template <const auto& First, const auto& Second>
inline constexpr auto difference_of = difference{First, Second};

/// The largest size of a difference, allowing for the rounding of the subtraction itself.
constexpr auto largest_in(const auto& found) {
    if constexpr (requires { found.boxes; })
        return times(found.magnitude(), 1 + ulp<float>);
    else
        return refused{};
}

/// Stands in for the bounds after an error.
struct refused_bounds : refused {
    struct ends : refused {
        refused low;
        refused high;
    };
    static constexpr proof_problem problem = proof_problem::none;

    constexpr ends operator[](std::size_t /*output*/) const { return {}; }
    [[nodiscard]] static constexpr refused magnitude() { return {}; }
};

} // namespace proving

/// The `output_bounds` of a model over a box. The options are `budget` and `tightness`.
template <class Model, class Box, class... Options>
[[nodiscard]] constexpr auto bounds(const Model& model, const Box& region, const Options&... options) {
    constexpr auto mistake =
        proving::question_mistake<proving::native_limits, Model, Box, proving::output_ranges, Options...>();
    if constexpr (a_mistake<decltype(mistake)>)
        return proving::refused_bounds{refuse(mistake)};
    else
        return proving::native_answer(
            [&] { return proving::search_job(model, region, proving::output_ranges{}, options...); });
}

template <const auto& Model, auto Box, auto... Options>
[[nodiscard]] constexpr auto bounds() {
    constexpr auto mistake = proving::compiled_mistake<Model, Box, proving::output_ranges{}, Options...>();
    if constexpr (a_mistake<decltype(mistake)>)
        return proving::refused_bounds{refuse(mistake)};
    else
        return proving::sliced_answer<proving::job_of<Model, Box, proving::output_ranges{}, Options...>>;
}

/// A `proof` of whether a property holds for every input in a box. The one option is `budget`.
template <class Model, class Box, class Property, class... Options>
[[nodiscard]] constexpr auto prove(const Model& model, const Box& region, const Property& property,
                                   const Options&... options) {
    constexpr auto mistake =
        proving::question_mistake<proving::native_limits, Model, Box, Property, Options...>();
    if constexpr (a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return proving::native_answer(
            [&] { return proving::search_job(model, region, property, options...); });
}

template <const auto& Model, auto Box, auto Property, auto... Options>
[[nodiscard]] constexpr auto prove() {
    constexpr auto mistake = proving::compiled_mistake<Model, Box, Property, Options...>();
    if constexpr (a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return proving::report<proving::sliced_answer<proving::job_of<Model, Box, Property, Options...>>,
                               proving::is_monotonicity<std::remove_cv_t<decltype(Property)>>>();
}

/// Without its `()`, `prove<…>` would be the address of a function, which a `static_assert` takes for true.
/// This overload makes it ambiguous.
template <const auto& Model, auto Box, auto Property, auto... Options>
void prove(call_lacks_brackets<>*) = delete;

/// A `double` that no output of two models differs by more than, anywhere in a box. It takes the options of
/// `bounds`.
template <class First, class Second, class Box, class... Options>
[[nodiscard]] constexpr auto largest_difference(const First& first, const Second& second, const Box& region,
                                                const Options&... options) {
    using both = difference<First, Second>;
    auto storage = kernels::make_local([&] { return both{first, second}; });
    return proving::largest_in(bounds(static_cast<const both&>(storage), region, options...));
}

template <const auto& First, const auto& Second, auto Box, auto... Options>
[[nodiscard]] constexpr auto largest_difference() {
    if constexpr (a_mistake<decltype(argument_mistake<First>())>)
        return refuse(argument_mistake<First>());
    else if constexpr (a_mistake<decltype(argument_mistake<Second>())>)
        return refuse(argument_mistake<Second>());
    else if constexpr (constexpr auto found =
                           bounds<proving::difference_of<First, Second>, Box, Options...>();
                       !proving::leaves_bounds(found.problem))
        return refuse(error<problem<found.problem>>);
    else
        return proving::largest_in(found);
}

} // namespace foregone
