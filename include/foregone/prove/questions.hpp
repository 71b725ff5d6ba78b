#pragma once

/// `bounds`, `prove` and `largest_difference`, each in both kinds of brackets.

#include <foregone/kernels/local.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/prove/checks.hpp>
#include <foregone/prove/report.hpp>
#include <foregone/prove/search/branch_and_bound.hpp>
#include <foregone/prove/search/monotonic_goal.hpp>
#include <foregone/prove/search/property_goal.hpp>
#include <foregone/prove/search/range_goal.hpp>
#include <foregone/quantize/quantize.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace proving {

/// The default efforts. Plain `bounds` takes half of what one constant expression can afford, so that it
/// works in round brackets too. A proof, or a stated `tightness`, may take some seconds of compiling.
inline constexpr steps quick_effort = 3 * slice_budget / 2;
inline constexpr steps full_effort = 20 * slice_budget;

/// The resumable job behind `prove`. It refers to `model`.
template <class Model, class Box, class Property, class... Options>
constexpr auto proof_job(const Model& model, const Box& region, const Property& property,
                         const Options&... options) {
    using goal = typename goal_of<Model, Property>::type;
    return search<goal>{goal(model, property), region,
                        option_or(budget_for<goal>(full_effort), options...).boxes};
}

template <class Model, class Box, class... Options>
constexpr auto bounds_job(const Model& model, const Box& region, const Options&... options) {
    using goal = range_goal<Model>;
    constexpr steps effort = (std::is_same_v<Options, tightness> || ...) ? full_effort : quick_effort;
    return search<goal>{goal(model, option_or(tightness{}, options...)), region,
                        option_or(budget_for<goal>(effort), options...).boxes};
}

/// The answer in the final state of a search.
template <class Goal>
constexpr auto conclusion(const search<Goal>& /*job*/, const typename search<Goal>::state& at) {
    return Goal::conclude(at.progress, at.met, at.boxes);
}

/// The answer of the job that `make` gives. Both the job and its state may be too large for the stack.
constexpr auto native_conclusion(const auto& make) {
    auto made = kernels::make_local(make);
    const decltype(make())& work = made;
    auto finished = kernels::make_local([&] { return run_whole(work); });
    return conclusion(work, finished);
}

/// How many boxes a search needs is not known beforehand. So it is refused at once if its first box passes
/// the limit, and otherwise when it gets there.
template <class Model, const auto& Job, auto... Options>
constexpr auto memory_mistake() {
    using known = enclosure<Model>;
    constexpr work_limit limit =
        option_or(detail::workload{known::pull_cost, known::weight_count}.limit(), Options...);
    constexpr detail::workload first_box{Job.goal.settle_cost + Job.goal.judge_cost};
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

template <const auto& Job>
inline constexpr auto sliced_conclusion = conclusion(Job, run_sliced<Job>);

template <const auto& Model, auto Box, auto Property, auto... Options>
inline constexpr auto proof_job_of = proof_job(Model, Box, Property, Options...);

template <const auto& Model, auto Box, auto... Options>
inline constexpr auto bounds_job_of = bounds_job(Model, Box, Options...);

template <const auto& First, const auto& Second>
inline constexpr difference<detail::type_of<First>, detail::type_of<Second>> difference_of{First, Second};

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
    constexpr ends operator[](std::size_t /*output*/) const { return {}; }
    [[nodiscard]] static constexpr refused magnitude() { return {}; }
};

} // namespace proving

/// The `output_bounds` of a model over a box. The options are `budget` and `tightness`.
template <class Model, class Box, class... Options>
[[nodiscard]] constexpr auto bounds(const Model& model, const Box& region, const Options&... options) {
    constexpr auto mistake = proving::bounds_mistake<proving::native_limits, Model, Box, Options...>();
    if constexpr (a_mistake<decltype(mistake)>) {
        return proving::refused_bounds{refuse(mistake)};
    } else {
        return proving::native_conclusion([&] { return proving::bounds_job(model, region, options...); });
    }
}

template <const auto& Model, auto Box, auto... Options>
[[nodiscard]] constexpr auto bounds() {
    using std::remove_cv_t;
    constexpr auto mistake =
        proving::bounds_mistake<proving::compiled_limits, detail::type_of<Model>, remove_cv_t<decltype(Box)>,
                                remove_cv_t<decltype(Options)>...>();
    if constexpr (a_mistake<decltype(argument_mistake<Model>())>)
        return proving::refused_bounds{refuse(argument_mistake<Model>())};
    else if constexpr (a_mistake<decltype(mistake)>)
        return proving::refused_bounds{refuse(mistake)};
    else if constexpr (constexpr auto later =
                           proving::memory_mistake<detail::type_of<Model>,
                                                   proving::bounds_job_of<Model, Box, Options...>,
                                                   Options...>();
                       a_mistake<decltype(later)>)
        return proving::refused_bounds{refuse(later)};
    else
        return proving::sliced_conclusion<proving::bounds_job_of<Model, Box, Options...>>;
}

/// A `proof` of whether a property holds for every input in a box. The one option is `budget`.
template <class Model, class Box, class Property, class... Options>
[[nodiscard]] constexpr auto prove(const Model& model, const Box& region, const Property& property,
                                   const Options&... options) {
    constexpr auto mistake =
        proving::proof_mistake<proving::native_limits, Model, Box, Property, Options...>();
    if constexpr (a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else {
        return proving::native_conclusion(
            [&] { return proving::proof_job(model, region, property, options...); });
    }
}

template <const auto& Model, auto Box, auto Property, auto... Options>
[[nodiscard]] constexpr auto prove() {
    using std::remove_cv_t;
    constexpr auto mistake =
        proving::proof_mistake<proving::compiled_limits, detail::type_of<Model>, remove_cv_t<decltype(Box)>,
                               remove_cv_t<decltype(Property)>, remove_cv_t<decltype(Options)>...>();
    if constexpr (a_mistake<decltype(argument_mistake<Model>())>)
        return refuse(argument_mistake<Model>());
    else if constexpr (a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else if constexpr (constexpr auto later =
                           proving::memory_mistake<detail::type_of<Model>,
                                                   proving::proof_job_of<Model, Box, Property, Options...>,
                                                   Options...>();
                       a_mistake<decltype(later)>)
        return refuse(later);
    else
        return proving::report<
            proving::sliced_conclusion<proving::proof_job_of<Model, Box, Property, Options...>>,
            proving::is_monotonicity<remove_cv_t<decltype(Property)>>>();
}

/// A `double` that no output of two models differs by more than, anywhere in a box. It takes the options of
/// `bounds`.
template <class First, class Second, class Box, class... Options>
[[nodiscard]] constexpr auto largest_difference(const First& first, const Second& second, const Box& region,
                                                const Options&... options) {
    return proving::largest_in(bounds(difference<First, Second>{first, second}, region, options...));
}

template <const auto& First, const auto& Second, auto Box, auto... Options>
[[nodiscard]] constexpr auto largest_difference() {
    if constexpr (a_mistake<decltype(argument_mistake<First>())>)
        return refuse(argument_mistake<First>());
    else if constexpr (a_mistake<decltype(argument_mistake<Second>())>)
        return refuse(argument_mistake<Second>());
    else
        return proving::largest_in(bounds<proving::difference_of<First, Second>, Box, Options...>());
}

} // namespace foregone
