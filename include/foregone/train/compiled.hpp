#pragma once

/// `train` with angle brackets: the compiler runs the job of training.hpp in slices.

#include <foregone/data/arguments.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/support/stages.hpp>
#include <foregone/train/errors/mistakes.hpp>
#include <foregone/train/errors/within_memory.hpp>
#include <foregone/train/errors/wrong_calls.hpp>
#include <foregone/train/job.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// About a minute of compiling.
inline constexpr std::size_t default_work_limit = 50;

/// An optimiser's step, and a rotation of OPE Prop, must each fit into one slice.
inline constexpr std::size_t most_compiled_parameters = 20'000;
inline constexpr std::size_t most_compiled_unknowns = 513;

template <std::size_t>
struct estimated_seconds;
template <std::size_t>
struct parameters_in_network;

template <class... Facts>
struct too_much_work {
    static_assert(
        never<Facts...>,
        "foregone: this job is too large for a compiler; ask for fewer epochs, raise the limit with "
        "work_limit{millions} and FOREGONE_TRAIN, or train natively with train<net>(data, ...) and embed "
        "the saved weights");
};

template <class... Facts>
struct too_many_parameters {
    static_assert(
        never<Facts...>,
        "foregone: a compiler trains at most 20,000 parameters, and ope_prop at most 512 inputs of a unit; "
        "train natively with train<net>(data, ...) and embed the saved weights");
};

namespace detail {

template <class Net>
inline constexpr std::conditional_t<Net::well_formed, from_scratch<Net>, refused> scratch{};

template <class Start>
inline constexpr bool can_start = float_network<Start>;
template <class Net>
inline constexpr bool can_start<from_scratch<Net>> = true;

template <const auto& Start, const auto& Data>
inline constexpr auto start_or_data_mistake =
    model_or_data_mistake<Start, Data, can_start<std::remove_cvref_t<decltype(Start)>>>();

/// One job, however many functions ask about it: its slices are evaluated once.
template <const auto& Start, const auto& Data, auto... Options>
struct compiled {
    using start_type = std::remove_cvref_t<decltype(Start)>;
    using data_type = std::remove_cvref_t<decltype(Data)>;
    using model_type = model_from<start_type>;
    using plan_type = recipe<model_type, std::remove_cv_t<decltype(Options)>...>;

    /// A fold takes a whole tile, so tiles should divide a batch. One must also leave a slice room.
    /// Rows are worth remembering if a slice comes by them twice.
    static constexpr tiling tiles() {
        constexpr std::size_t rows = plan_type{Data.size(), Options...}.batch_rows;
        constexpr auto affordable = static_cast<std::size_t>(slice_budget / 2 / learning_cost<model_type>);
        constexpr std::size_t most = affordable < 1 ? 1 : affordable < 32 ? affordable : 32;
        constexpr std::size_t count = (rows + most - 1) / most;
        constexpr bool seen_again = steps{Data.size()} * learning_cost<model_type> < slice_budget;
        return {(rows + count - 1) / count, seen_again};
    }

    template <class = void>
    static constexpr within_memory<start_type, data_type, tiles(), std::remove_cv_t<decltype(Options)>...>
        job{Start, Data, Options...};

    /// With restarts it is the worst case, and with OPE Prop a usual number of passes.
    static constexpr double estimated_steps() {
        constexpr auto& plan = job<>.plan;
        if constexpr (plan_type::solves) {
            using solver = ope_fit<model_type, data_type>;
            return static_cast<double>(solver::row_cost) *
                   static_cast<double>(Data.size() + solver::unknowns) *
                   (solver::is_linear ? 3 : 12 * model_type::outputs);
        } else {
            return static_cast<double>(plan.epoch_cost) * static_cast<double>(plan.epoch_count) *
                   static_cast<double>(plan.again.count + 1);
        }
    }

    /// The `error` for whatever is wrong before any work is done, or `nullptr`.
    static constexpr auto objection() {
        constexpr auto mistake =
            training_mistake<model_type, data_type, std::remove_cv_t<decltype(Options)>...>();
        if constexpr (a_mistake<decltype(mistake)>) {
            return mistake;
        } else if constexpr (!(valid_option(Options) && ...)) {
            using wrong =
                decltype(first_wrong<!valid_option(Options)...>(std::type_identity<decltype(Options)>{}...));
            return error<bad_option<typename wrong::type>>;
        } else if constexpr (model_type::parameter_count > most_compiled_parameters ||
                             (plan_type::solves &&
                              fitted_layer<model_type>::inputs >= most_compiled_unknowns)) {
            return error<too_many_parameters<parameters_in_network<model_type::parameter_count>>>;
        } else if constexpr (constexpr steps row = learning_cost<model_type> + update_cost<model_type>;
                             row > most_steps_for_a_row) {
            return error<row_too_large<steps_for_one_row<static_cast<std::size_t>(row)>>>;
        } else {
            constexpr bool staged = plan_type::template given<option_kind::work_in_stages>;
            constexpr std::size_t limit =
                pick<option_kind::work_limit>(Options...,
                                              work_limit{staged ? staged_work_limit : default_work_limit})
                    .millions;
            constexpr double millions = estimated_steps() / double{1e6};
            constexpr auto shown = static_cast<std::size_t>(millions < 1e9 ? millions + 1 : 1e9);
            if constexpr (millions > static_cast<double>(limit))
                return error<too_much_work<estimated_millions_of_steps<shown>, estimated_seconds<shown>,
                                           limit_in_millions<limit>>>;
            else if constexpr (constexpr std::size_t least = job<>.megabytes(job<>.least_work());
                               least > memory_limit_megabytes)
                return memory_error<least>;
            else
                return nullptr;
        }
    }

    /// As `objection`, but after the work.
    static constexpr auto failure() {
        if constexpr (a_mistake<decltype(objection())>)
            return objection();
        else if constexpr (constexpr training_status status = run_sliced<job<>>.status; !status)
            return error_for<status, model_type, data_type, Data.classes.size()>();
        else if constexpr (constexpr std::size_t taken =
                               job<>.megabytes(job<>.work_so_far(run_sliced<job<>>));
                           !job<>.finished(run_sliced<job<>>))
            return memory_error<taken>;
        else
            return nullptr;
    }

    static constexpr auto classes() {
        if constexpr (job<>.names().outputs.are_classes() &&
                      fingerprint_of(job<>.classes()) == job<>.names().outputs)
            return job<>.classes();
        else
            return no_classes{};
    }

    /// It derives from the type of the start, or from `trained<Net>`, and has its names in its type.
    static constexpr auto model() {
        using base =
            named_base<std::conditional_t<start_traits<start_type>::fresh, named<model_type>, start_type>>;
        return named_as<job<>.names(), classes(), base>(run_sliced<job<>>.model);
    }
};

} // namespace detail

/// The model that the compiler trains from the weights of `Start`, on the scale that it has.
template <const auto& Start, const auto& Data, auto... Options>
constexpr auto train() {
    if constexpr (constexpr auto mistake = detail::start_or_data_mistake<Start, Data>;
                  a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else {
        using work = detail::compiled<Start, Data, Options...>;
        if constexpr (a_mistake<decltype(work::failure())>)
            return refuse(work::failure());
        else
            return work::model();
    }
}

/// A new `Net` that the compiler trains, with scaling fitted to the data: a `trained<Net>`, or a type derived
/// from it that knows the data's names. A constraint on `Net` would put a wrong description's error under a
/// dozen more lines on Clang.
template <class Net, const auto& Data, auto... Options>
constexpr auto train() {
    if constexpr (Net::well_formed)
        return train<detail::scratch<Net>, Data, Options...>();
    else
        return refused{};
}

} // namespace foregone
