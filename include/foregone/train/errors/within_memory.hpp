#pragma once

/// Training that stops before it takes too much of the compiler's memory. Early stopping, restarts and OPE
/// Prop decide only as they go how much they do. So a job is refused at once if the least that it can do is
/// too much, and otherwise as soon as what it has done is.

#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/job.hpp>

#include <cstddef>

namespace foregone::detail {

template <class Start, data_source Data, tiling Tiles, class... Options>
class within_memory : public training<Start, Data, Tiles, Options...> {
    using base = training<Start, Data, Tiles, Options...>;
    using model_type = model_from<Start>;
    using plan_type = recipe<model_type, Options...>;
    static constexpr double step_bytes = bytes_per_step<typename model_type::scalar>;

public:
    using base::base;
    using base::data;
    using base::plan;
    using typename base::state;

    [[nodiscard]] constexpr bool done(const state& now) const {
        return finished(now) || megabytes(base::work_so_far(now)) > memory_limit_megabytes;
    }

    [[nodiscard]] constexpr bool finished(const state& now) const { return base::done(now); }

    [[nodiscard]] constexpr work_done least_work() const {
        if constexpr (plan_type::solves) {
            return {.passes = 3 * (linear_output<model_type> ? 1 : model_type::outputs)};
        } else {
            std::size_t count = plan.epoch_count;
            if constexpr (plan_type::validates)
                if (plan.stopping.patience < count) count = plan.stopping.patience + 1;
            return {.epochs = count, .passes = base::closing_passes()};
        }
    }

    /// What FOREGONE_TRAIN spreads over its stages: the worst case, or for OPE Prop several times the usual.
    [[nodiscard]] constexpr effort staged_effort() const {
        if constexpr (!plan_type::template given<option_kind::work_in_stages>) return {};
        if constexpr (plan_type::solves)
            return (linear_output<model_type> ? 2U : 12U) * effort_of(least_work());
        const std::size_t starts = plan.again.count + 1;
        return effort_of({starts, starts * plan.epoch_count, base::closing_passes()});
    }

    [[nodiscard]] constexpr std::size_t megabytes(work_done work) const {
        return effort_of(work).megabytes(sizeof(state) / sizeof(typename model_type::scalar),
                                         staged_effort());
    }

private:
    [[nodiscard]] constexpr effort effort_of(work_done work) const {
        constexpr effort surveyed = effort::of(survey<model_type, Data, true>::row_cost, step_bytes);
        // A start is drawn, and tried on a sample before and after. Each of those parts ends a slice.
        constexpr effort drawn =
            effort::of(16 * steps{model_type::parameter_count}, step_bytes) + effort{4, 0};
        effort total = data.size() * surveyed + work.starts * (drawn + 2 * sample_size(data) * row_effort());

        if constexpr (!plan_type::solves) {
            constexpr effort update = effort::of(update_cost<model_type>, bytes_per_plain_step, per_slice);
            std::size_t rows = data.size();
            if constexpr (plan_type::validates) rows += plan.stopping.validation->size();
            total = total + work.epochs * (rows * row_effort() + plan.steps_per_epoch * update);
        }
        if constexpr (plan_type::solves || (start_traits<Start>::fresh && linear_output<model_type>)) {
            using solver = ope_fit<model_type, Data>;
            constexpr effort rotation = effort::of(solver::rotation_cost, bytes_per_plain_step);
            constexpr effort row = effort::of(2 * forward_cost<model_type>, step_bytes) + rotation;
            total = total + work.passes * (data.size() * row + solver::unknowns * rotation);
        }
        return total;
    }

    /// Descent leaves room in each slice for a tile and a step, but always does one tile.
    static constexpr steps tile_cost = steps{Tiles.rows} * learning_cost<model_type>;
    static constexpr steps room = slice_budget - tile_cost - update_cost<model_type>;
    static constexpr steps per_slice = room > tile_cost ? room : tile_cost;

    /// The steps of a row pay for two passes over the products. Behind the first layer there is a third.
    static constexpr effort row_effort() {
        using first = typename model_type::template layer_type<trainable_layers<model_type>.first()>;
        constexpr std::size_t later = model_type::multiply_accumulates - first::multiply_accumulates;
        constexpr double bytes_per_product = 120;
        return effort::of(learning_cost<model_type>, step_bytes, per_slice) +
               later * effort{0, bytes_per_product};
    }
};

} // namespace foregone::detail
