#pragma once

/// What a compiler can afford to train: in size, in time and in memory.
///
/// Early stopping, restarts and OPE Prop decide only as they go how much they do. So a job is refused at once
/// if the least that it can do takes too much memory, and otherwise as soon as what it has done does.

#include <foregone/math/ordering.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/support/stages.hpp>
#include <foregone/train/errors/mistakes.hpp>
#include <foregone/train/job.hpp>

#include <cstddef>

namespace foregone {

/// In millions of steps, which is about a minute of compiling.
inline constexpr std::size_t default_work_limit = 50;

/// An optimiser's step, at 20 steps for each parameter, fills one slice. A rotation of OPE Prop, at twice the
/// square of its unknowns, stays within `most_steps_for_a_row`.
inline constexpr std::size_t most_compiled_parameters = 20'000;
inline constexpr std::size_t most_compiled_unknowns = 513;

namespace detail {

/// A training job that knows its cost, and stops before it takes too much memory.
template <class Start, data_source Data, tiling Tiles, class... Options>
class limited_job : public training_job<Start, Data, Tiles, Options...> {
    using base = training_job<Start, Data, Tiles, Options...>;
    using model_type = typename base::model_type;
    using settings_type = typename base::settings_type;

    /// OPE Prop solves linear units together, in a pass to solve and two to refine. Others take at least as
    /// many for each unit, and usually four times that.
    static constexpr std::size_t least_passes = 3 * (linear_output<model_type> ? 1 : model_type::outputs);
    static constexpr std::size_t usual_passes = least_passes * (linear_output<model_type> ? 1 : 4);

public:
    using base::base;
    using base::data;
    using base::settings;
    using typename base::state;

    static constexpr bool staged = settings_type::template given<exactly<work_in_stages>>;

    [[nodiscard]] constexpr bool done(const state& now) const {
        return finished(now) || megabytes(base::work_so_far(now)) > memory_limit_megabytes;
    }

    [[nodiscard]] constexpr bool finished(const state& now) const { return base::done(now); }

    /// With restarts it is the worst case.
    [[nodiscard]] constexpr double estimated_steps() const {
        if constexpr (settings_type::solves) {
            using solver = ope_fit<model_type, Data>;
            return static_cast<double>(solver::row_cost) *
                   static_cast<double>(data.size() + solver::unknowns) * usual_passes;
        } else {
            return static_cast<double>(settings.epoch_cost) * static_cast<double>(settings.epoch_count) *
                   static_cast<double>(settings.restart.count + 1);
        }
    }

    [[nodiscard]] constexpr work_done least_work() const {
        if constexpr (settings_type::solves) {
            return {.passes = least_passes};
        } else {
            std::size_t count = settings.epoch_count;
            if constexpr (settings_type::validates)
                if (settings.stopping.patience < count) count = settings.stopping.patience + 1;
            return {.epochs = count, .passes = base::refitting_passes()};
        }
    }

    /// What FOREGONE_TRAIN spreads over its stages: the worst case, or for OPE Prop two or three times the
    /// usual.
    [[nodiscard]] constexpr effort staged_effort() const {
        if constexpr (!staged) {
            return {};
        } else if constexpr (settings_type::solves) {
            return (linear_output<model_type> ? 2U : 12U) * effort_of(least_work());
        } else {
            const std::size_t starts = settings.restart.count + 1;
            return effort_of({starts, starts * settings.epoch_count, base::refitting_passes()});
        }
    }

    [[nodiscard]] constexpr std::size_t megabytes(work_done work) const {
        return effort_of(work).megabytes(sizeof(state) / sizeof(typename model_type::scalar),
                                         staged_effort());
    }

private:
    static constexpr double step_bytes = bytes_per_step<typename model_type::scalar>;

    /// Descent leaves room in each slice for a tile and a step, but always does one tile.
    static constexpr steps tile_cost = steps{Tiles.rows} * learning_cost<model_type>;
    static constexpr steps per_slice = larger(slice_budget - tile_cost - update_cost<model_type>, tile_cost);

    /// The steps of a row pay for two passes over the products. Behind the first layer there is a third, in
    /// which g++ keeps some 120 bytes for each.
    static constexpr effort row_effort() {
        using first = typename model_type::template layer_type<trainable_layers<model_type>.first()>;
        constexpr std::size_t later = model_type::multiply_accumulates - first::multiply_accumulates;
        return effort::of(learning_cost<model_type>, step_bytes, per_slice) + later * effort{0, 120};
    }

    [[nodiscard]] constexpr effort effort_of(work_done work) const {
        constexpr effort checked = effort::of(data_check_cost<model_type>, step_bytes);
        constexpr effort learnt = row_effort();
        // A start is drawn, at 16 steps a weight, and tried on a sample before and after. Those parts and the
        // descent each end a slice.
        constexpr effort drawn =
            effort::of(16 * steps{model_type::parameter_count}, step_bytes) + effort{4, 0};
        effort total = data.size() * checked + work.starts * (drawn + 2 * sample_size(data) * learnt);

        if constexpr (!settings_type::solves) {
            constexpr effort update = effort::of(update_cost<model_type>, bytes_per_plain_step, per_slice);
            std::size_t rows = data.size();
            if constexpr (settings_type::validates) rows += settings.stopping.validation->size();
            total = total + work.epochs * (rows * learnt + settings.steps_per_epoch * update);
        }
        if constexpr (settings_type::solves || base::refits_output) {
            using solver = ope_fit<model_type, Data>;
            constexpr effort rotation = effort::of(solver::rotation_cost, bytes_per_plain_step);
            constexpr effort row = effort::of(2 * forward_cost<model_type>, step_bytes) + rotation;
            total = total + work.passes * (data.size() * row + solver::unknowns * rotation);
        }
        return total;
    }
};

/// The `error` for a model of which no slice can hold one piece of work.
template <class Model, class... Options>
constexpr auto size_mistake() {
    constexpr bool too_wide =
        hyperparameters<Model, Options...>::solves && fitted_layer<Model>::inputs >= most_compiled_unknowns;
    constexpr steps row = learning_cost<Model> + update_cost<Model>;
    return error<first_mistake_of<unless<(Model::parameter_count <= most_compiled_parameters && !too_wide),
                                         too_many_parameters<parameters_in_network<Model::parameter_count>>>,
                                  unless<(row <= most_steps_for_a_row),
                                         row_too_large<steps_for_one_row<static_cast<std::size_t>(row)>>>>>;
}

/// The `error` for a job that would take too long or too much memory. A million steps take about a second.
template <const auto& Job, auto... Options>
constexpr auto work_mistake() {
    constexpr work_limit usual{Job.staged ? staged_work_limit : default_work_limit};
    constexpr std::size_t limit = pick<exactly<work_limit>>(Options..., usual).millions;
    constexpr double millions = Job.estimated_steps() / double{1e6};
    constexpr auto shown = static_cast<std::size_t>(millions < 1e9 ? millions + 1 : 1e9);
    if constexpr (millions > static_cast<double>(limit))
        return error<too_much_work<estimated_millions_of_steps<shown>, estimated_seconds<shown>,
                                   limit_in_millions<limit>>>;
    else if constexpr (constexpr std::size_t least = Job.megabytes(Job.least_work());
                       least > memory_limit_megabytes)
        return memory_error<least>;
    else
        return nullptr;
}

} // namespace detail

} // namespace foregone
