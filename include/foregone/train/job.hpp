#pragma once

/// The whole of training as one resumable job: survey the data, then descend, or solve, or both in turn.
/// Weights that were drawn are drawn again if the model is dead, before or after that.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/descent/descent.hpp>
#include <foregone/train/ope/fit.hpp>
#include <foregone/train/options/hyperparameters.hpp>
#include <foregone/train/setup/data_check.hpp>
#include <foregone/train/setup/dead_output.hpp>
#include <foregone/train/setup/initial_weights.hpp>
#include <foregone/train/setup/resolution.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// Stands in for a start model when only the network's type is given.
template <float_network Net>
struct from_scratch {};

template <class Start>
struct start_traits {
    using model = network_of<Start>;
    static constexpr bool fresh = false;
};
template <class Net>
struct start_traits<from_scratch<Net>> {
    using model = scaled<Net>;
    static constexpr bool fresh = true;
};

template <class Start>
using model_from = typename start_traits<Start>::model;

/// By default, a new regressor ends with the exact output layer for the hidden layers that descent has found.
template <class Model, class Recipe>
concept worth_polishing =
    linear_output<Model> && std::is_same_v<typename Recipe::loss_type, mean_squared_error> &&
    Recipe::learning.has[fitted_depth<Model> - 1] && !Recipe::template given<option_kind::method> &&
    !Recipe::template given<option_kind::weight_decay> && !Recipe::validates &&
    (fitted_layer<Model>::inputs <= 128);

/// How often a job has drawn a start, descended over the data, and solved over it.
struct work_done {
    std::size_t starts = 1, epochs = 0, passes = 0;
};

template <class Start, data_source Data, tiling Tiles, class... Options>
class training {
    using model_type = model_from<Start>;
    using recipe_type = recipe<model_type, Options...>;
    static constexpr bool fresh = start_traits<Start>::fresh;
    static constexpr bool polishes = fresh && worth_polishing<model_type, recipe_type>;

    static constexpr bool measures = fresh || rounds_data<model_type, Data>;
    static constexpr bool may_redraw =
        can_die<model_type> && (fresh || !recipe_type::template given<option_kind::method>);

    /// A start that is dead at once costs next to nothing. One that dies has cost a whole run.
    static constexpr std::size_t most_redraws = 200, most_runs = 20;

    /// A part that this job does without.
    struct skipped {
        struct state {
            training_status status;
            std::size_t dead = 0;
        };
        static constexpr bool done(state) { return true; }
        static constexpr void begin(auto&...) {}
        static constexpr void advance(auto&...) {}
    };

    [[nodiscard]] constexpr target_code<model_type::outputs> code_validation() const {
        if constexpr (recipe_type::validates)
            return code_targets<model_type>(names(), classes(), *plan.stopping.validation);
        return {};
    }

    // The parts are made when they are needed: they refer to this job's members, and a job can be copied.

    template <bool Measures, class Rows>
    [[nodiscard]] constexpr survey<model_type, Rows, Measures> surveyor(const Rows& rows,
                                                                        const auto& coding) const {
        using scalar = typename Rows::scalar;
        return {rows, coding, logit_loss<typename recipe_type::loss_type> ? scalar{0} : scalar{0.5}};
    }

    [[nodiscard]] constexpr auto resolver() const {
        if constexpr (rounds_data<model_type, Data>)
            return resolution_check<model_type, Data, fresh>{data, code.classifies};
        else
            return skipped{};
    }

    [[nodiscard]] constexpr auto validation_surveyor() const {
        if constexpr (recipe_type::validates)
            return surveyor<false>(*plan.stopping.validation, validation_code);
        else
            return skipped{};
    }

    [[nodiscard]] constexpr auto descender() const {
        if constexpr (recipe_type::solves)
            return skipped{};
        else
            return descent<model_type, Data, recipe_type, Tiles, fresh>{data, plan, code, validation_code};
    }

    [[nodiscard]] constexpr auto solver() const {
        if constexpr (polishes) {
            using fit = ope_fit<model_type, Data>;
            const bool affordable = 2 * fit::row_cost * static_cast<steps>(data.size()) <= default_effort;
            return fit{data, code, 1e-6_double * static_cast<double>(data.size()), affordable ? 1U : 0U};
        } else if constexpr (recipe_type::solves) {
            return ope_fit<model_type, Data>{data, code, plan.method.ridge, plan.epoch_count};
        } else {
            return skipped{};
        }
    }

    /// A model that is not to be trained is left alone. A `rescale` from earlier training tells how far the
    /// targets can spread, and on rows where they hardly do, a constant is right.
    template <bool Wanted>
    [[nodiscard]] constexpr auto death_check(std::size_t rows) const {
        constexpr bool remembers_spread = !fresh && ends_with_rescale<model_type>;
        if constexpr (Wanted)
            return dead_output_check<model_type, Data, recipe_type::backward::first>{
                data, code, plan.epoch_count > 0 ? rows : 0, remembers_spread ? 0.01_double : 0};
        else
            return skipped{};
    }
    [[nodiscard]] constexpr auto start_check() const { return death_check<may_redraw>(sample_size(data)); }
    [[nodiscard]] constexpr auto final_check() const { return death_check<can_die<model_type>>(data.size()); }

    template <class Part>
    using state_of = typename std::invoke_result_t<Part, const training&>::state;

public:
    const Start& origin;
    const Data& data;
    recipe_type plan;
    target_code<model_type::outputs> code =
        code_targets<model_type>(names_of(origin), classes_of(origin), data);
    target_code<model_type::outputs> validation_code = code_validation();

    constexpr training(const Start& start, const Data& rows, const Options&... options)
        : origin(start), data(rows), plan(rows.size(), options...) {}

    /// The trained model keeps the names that the start had, and takes the others from the data.
    [[nodiscard]] constexpr model_names names() const {
        return names_of(origin).or_else(names_in(data, code));
    }

    [[nodiscard]] constexpr decltype(auto) classes() const {
        if constexpr (spelled_classes<classes_type<Start>>)
            return (origin.classes);
        else
            return (data.classes);
    }

    struct state {
        model_type model{};
        training_status status;
        bool prepared = false;
        std::size_t redraws = 0, dead_runs = 0;
        work_done earlier{0, 0, 0}; ///< by the runs that died
        typename survey<model_type, Data, measures>::state surveying{};
        state_of<decltype(&training::resolver)> resolving{};
        state_of<decltype(&training::validation_surveyor)> checking{};
        state_of<decltype(&training::descender)> descending{};
        state_of<decltype(&training::solver)> solving{};
        state_of<decltype(&training::start_check)> before{};
        state_of<decltype(&training::final_check)> after{};
    };

    [[nodiscard]] constexpr state start() const {
        state now;
        now.status = !plan.valid    ? training_status{training_problem::bad_option}
                     : !code.status ? code.status
                                    : validation_code.status;
        if constexpr (!fresh) now.model = origin;
        return now;
    }

    [[nodiscard]] constexpr bool done(const state& now) const {
        return !now.status || (now.prepared && descender().done(now.descending) &&
                               solver().done(now.solving) && final_check().done(now.after));
    }

    [[nodiscard]] static constexpr work_done work_so_far(const state& now) {
        work_done sum{now.earlier.starts + 1, now.earlier.epochs, now.earlier.passes};
        if constexpr (!recipe_type::solves) {
            sum.starts += now.descending.attempt;
            sum.epochs += now.descending.all_epochs;
        }
        if constexpr (recipe_type::solves || polishes) sum.passes += now.solving.all_passes;
        return sum;
    }

    /// The passes that polish a regressor: one to solve, and one to try the solution.
    [[nodiscard]] constexpr std::size_t closing_passes() const {
        if constexpr (polishes) return 2 * solver().most_passes;
        return 0;
    }

    constexpr void advance(state& now, steps budget) const {
        if (const auto first_look = surveyor<measures>(data, code); !first_look.done(now.surveying)) {
            first_look.advance(now.surveying, budget);
            now.status = now.surveying.status;
        } else if (!resolver().done(now.resolving)) {
            resolver().advance(now.model, now.surveying, now.resolving, budget);
            now.status = now.resolving.status;
        } else if (!validation_surveyor().done(now.checking)) {
            validation_surveyor().advance(now.checking, budget);
            now.status = now.checking.status;
        } else if (!now.prepared) {
            if constexpr (fresh) {
                fit_scaling<typename Data::scalar>(now.model, now.surveying.inputs, now.surveying.targets);
                draw_weights(now.model, plan.randomness, output_bias(now.model, data, code));
            }
            descender().begin(now.model, now.descending, now.dead_runs);
            now.prepared = true;
        } else if (!start_check().done(now.before)) {
            start_check().advance(now.model, now.before, budget);
            if (start_check().done(now.before) && now.before.dead > 0) start_again(now);
        } else if (!descender().done(now.descending)) {
            descender().advance(now.model, now.descending, budget);
            now.status = now.descending.status;
        } else if (!solver().done(now.solving)) {
            solver().advance(now.model, now.solving, budget);
        } else {
            final_check().advance(now.model, now.after, budget);
            if (final_check().done(now.after) && now.after.dead > 0 &&
                (++now.dead_runs == most_runs || !start_again(now)))
                now.status = {.problem = training_problem::dead_output, .column = now.after.dead};
        }
    }

private:
    /// Whether the weights could be drawn again. Those that have learnt something are never thrown away.
    constexpr bool start_again(state& now) const {
        if constexpr (may_redraw) {
            if constexpr (!fresh)
                if (!is_untrained(origin)) return false;
            if (now.redraws == most_redraws) return false;
            redraw<recipe_type::learning>(now.model,
                                          seed{random_source{plan.randomness}.bits() + now.redraws++},
                                          output_bias(now.model, data, code));
            now.earlier = work_so_far(now);
            kernels::reset(now.descending);
            kernels::reset(now.solving);
            now.before = {};
            now.after = {};
            descender().begin(now.model, now.descending, now.dead_runs);
        }
        return may_redraw;
    }
};

} // namespace foregone
