#pragma once

/// What a compiler can afford to train: in size, in time and in memory.
///
/// Settling, early stopping, restarts and OPE Prop decide only as they go how much they do. So a job is
/// refused at once if the least that it can do is too much, and otherwise as soon as that is sure. It is
/// never cut short.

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
    using base::data;
    using base::settings;
    using typename base::state;

    static constexpr bool staged = settings_type::template given<exactly<work_in_stages>>;

    std::size_t most_millions; ///< the `work_limit`

    constexpr limited_job(const Start& start, const Data& rows, const Options&... options)
        : base(start, rows, options...),
          most_millions(pick<exactly<work_limit>>(options...,
                                                  work_limit{staged ? staged_work_limit : default_work_limit})
                            .millions) {}

    [[nodiscard]] constexpr bool done(const state& now) const {
        return finished(now) || !affords(base::sure_work(now));
    }

    /// The time of a job that does not settle is known before it starts.
    [[nodiscard]] constexpr bool affords(work_done work) const {
        return megabytes(work) <= memory_limit_megabytes &&
               (!settings_type::settles || steps_of(work.epochs) <= 1e6 * static_cast<double>(most_millions));
    }

    [[nodiscard]] constexpr bool finished(const state& now) const { return base::done(now); }

    /// With restarts it is the worst case.
    [[nodiscard]] constexpr double estimated_steps() const {
        if constexpr (settings_type::solves) {
            using solver = ope_fit<model_type, Data>;
            return static_cast<double>(solver::row_cost) *
                   static_cast<double>(data.size() + solver::unknowns) * usual_passes;
        } else {
            return steps_of(settings.epoch_count) * static_cast<double>(settings.restart.count + 1);
        }
    }

    [[nodiscard]] constexpr work_done least_work() const {
        if constexpr (settings_type::solves) {
            return {.passes = least_passes};
        } else {
            std::size_t count = settings.epoch_count;
            if constexpr (settings_type::validates)
                if (settings.stopping.patience < count) count = settings.stopping.patience + 1;
            return {.epochs = count, .passes = settings_type::settles ? 0 : base::refitting_passes()};
        }
    }

    /// What FOREGONE_TRAIN spreads over its stages: the worst case, or for OPE Prop two or three times the
    /// usual. A job that settles may take all that its limit allows, up to twice the usual limit: beyond that
    /// one stage would take too much memory.
    [[nodiscard]] constexpr effort staged_effort() const {
        if constexpr (!staged) {
            return {};
        } else if constexpr (settings_type::solves) {
            return (linear_output<model_type> ? 2U : 12U) * effort_of(least_work());
        } else if constexpr (settings_type::settles) {
            const double most = 1e6 * static_cast<double>(smaller(most_millions, 2 * staged_work_limit));
            return effort_of({1, static_cast<std::size_t>(most / steps_of(1)), base::refitting_passes()});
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
    [[nodiscard]] constexpr double steps_of(std::size_t epochs) const {
        return static_cast<double>(settings.epoch_cost) * static_cast<double>(epochs);
    }

    static constexpr double step_bytes = bytes_per_step<typename model_type::scalar>;

    /// Descent leaves room in each slice for a tile and a step, but always does one tile.
    static constexpr steps tile_cost = steps{Tiles.rows} * learning_cost<model_type>;
    static constexpr steps per_slice = larger(slice_budget - tile_cost - settings_type::step_cost, tile_cost);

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
            constexpr effort update = effort::of(settings_type::step_cost, bytes_per_plain_step, per_slice);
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
    constexpr steps row = learning_cost<Model> + hyperparameters<Model, Options...>::step_cost;
    return error<first_mistake_of<unless<(Model::parameter_count <= most_compiled_parameters && !too_wide),
                                         too_many_parameters<parameters_in_network<Model::parameter_count>>>,
                                  unless<(row <= most_steps_for_a_row),
                                         row_too_large<steps_for_one_row<static_cast<std::size_t>(row)>>>>>;
}

/// The `error` for a job that cannot afford the `Work` that it is sure to need.
template <const auto& Job, work_done Work>
constexpr auto unaffordable() {
    if constexpr (Job.settings.settles)
        return error<cannot_settle<needs_at_least_epochs<Work.epochs>>>;
    else
        return memory_error<Job.megabytes(Work)>;
}

/// The `error` for a job that would take too long or too much memory. A million steps take about a second.
template <const auto& Job>
constexpr auto work_mistake() {
    constexpr std::size_t limit = Job.most_millions;
    constexpr double millions = Job.estimated_steps() / double{1e6};
    constexpr auto shown = static_cast<std::size_t>(millions < 1e9 ? millions + 1 : 1e9);
    if constexpr (!Job.settings.settles && millions > static_cast<double>(limit))
        return error<too_much_work<estimated_millions_of_steps<shown>, estimated_seconds<shown>,
                                   limit_in_millions<limit>>>;
    else if constexpr (!Job.affords(Job.least_work()))
        return unaffordable<Job, Job.least_work()>();
    else
        return nullptr;
}

} // namespace detail

} // namespace foregone
