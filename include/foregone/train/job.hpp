#pragma once

/// The whole of training as one resumable job, which both kinds of brackets run.
///
/// 1. Check the data, and gather each column's statistics (setup/data_check.hpp, setup/resolution.hpp).
/// 2. For a new network, fit the scaling and draw the weights (setup/scaling.hpp, setup/initial_weights.hpp).
/// 3. See on a sample that the model is not dead (setup/dead_output.hpp).
/// 4. Descend the gradient (descent/descent.hpp), unless the method is OPE Prop.
/// 5. Solve for the output layer (ope/fit.hpp), if that is the method or the model is a new regressor.
/// 6. See on all rows that the model is not dead.
///
/// A dead model whose weights were drawn gets new ones, and goes back to 3. Each part is a small job of
/// its own, whose state is part of this one's.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/descent/descent.hpp>
#include <foregone/train/ope/closing_solve.hpp>
#include <foregone/train/ope/fit.hpp>
#include <foregone/train/options/hyperparameters.hpp>
#include <foregone/train/setup/data_check.hpp>
#include <foregone/train/setup/dead_output.hpp>
#include <foregone/train/setup/initial_weights.hpp>
#include <foregone/train/setup/resolution.hpp>
#include <foregone/train/setup/scaling.hpp>
#include <foregone/train/setup/start.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// How often a job has drawn a start, descended over the data, and solved over it.
struct work_done {
    std::size_t starts = 1, epochs = 0, passes = 0;
};

/// Stands for a part that a job does without.
struct skipped_part {
    struct state {
        training_status status;
        std::size_t dead = 0;
    };
    static constexpr bool done(state) { return true; }
    static constexpr void begin(auto&...) {}
    static constexpr void advance(auto&...) {}
};

template <class Start, data_source Data, tiling Tiles, class... Options>
class training_job {
public:
    using model_type = model_from<Start>;
    using settings_type = hyperparameters<model_type, Options...>;
    static constexpr bool fresh = starts_fresh<Start>;
    static constexpr bool refits_output = fresh && ends_with_least_squares<model_type, settings_type>;

    const Start& origin;
    const Data& data;
    settings_type settings;
    target_encoding<model_type::outputs> encoding =
        encode_targets<model_type>(names_of(origin), classes_of(origin), data);
    target_encoding<model_type::outputs> validation_encoding = encode_validation();

    constexpr training_job(const Start& start, const Data& rows, const Options&... options)
        : origin(start), data(rows), settings(rows.size(), options...) {}

    /// The trained model keeps the names that the start had, and takes the others from the data.
    [[nodiscard]] constexpr model_names names() const {
        return names_of(origin).or_else(names_in(data, encoding));
    }

    [[nodiscard]] constexpr decltype(auto) classes() const {
        if constexpr (spelled_classes<classes_type<Start>>)
            return (origin.classes);
        else
            return (data.classes);
    }

private:
    static constexpr bool may_redraw = can_die<model_type> && (fresh || settings_type::default_method);

    /// A start that is dead at once costs next to nothing. One that dies has cost a whole descent.
    static constexpr std::size_t most_redraws = 200, most_deaths = 20;

    [[nodiscard]] constexpr target_encoding<model_type::outputs> encode_validation() const {
        if constexpr (settings_type::validates)
            return encode_targets<model_type>(names(), classes(), *settings.stopping.validation);
        return {};
    }

    // The parts are made when they are needed: they refer to this job's members, and a job can be copied.

    [[nodiscard]] constexpr auto check_data() const {
        constexpr auto gathers =
            fresh || rounds_data<model_type, Data> || settings_type::settles || settings_type::weighs_classes
                ? statistics::gathered
                : statistics::not_needed;
        return data_check<model_type, Data, typename settings_type::loss_type, gathers>{data, encoding};
    }

    [[nodiscard]] constexpr auto check_resolution() const {
        if constexpr (rounds_data<model_type, Data>)
            return resolution_check<Start, Data>{data, encoding.classifies};
        else
            return skipped_part{};
    }

    [[nodiscard]] constexpr auto check_validation() const {
        if constexpr (settings_type::validates)
            return data_check<model_type, std::remove_cvref_t<decltype(*settings.stopping.validation)>,
                              typename settings_type::loss_type>{*settings.stopping.validation,
                                                                 validation_encoding};
        else
            return skipped_part{};
    }

    /// A model that is not to be trained is left alone.
    [[nodiscard]] constexpr dead_output_check<Start, Data, settings_type::backward::first>
    check_alive(std::size_t rows) const {
        return {data, encoding, settings.epoch_count > 0 ? rows : 0};
    }

    [[nodiscard]] constexpr auto check_start() const {
        if constexpr (may_redraw)
            return check_alive(sample_size(data));
        else
            return skipped_part{};
    }

    [[nodiscard]] constexpr auto descend() const {
        if constexpr (settings_type::solves)
            return skipped_part{};
        else
            return descent<Start, Data, settings_type, Tiles>{data, settings, encoding, validation_encoding};
    }

    [[nodiscard]] constexpr auto solve() const {
        if constexpr (refits_output) {
            return closing_solve<model_type>(data, encoding);
        } else if constexpr (settings_type::solves) {
            return ope_fit<model_type, Data>{data, encoding, settings.method.ridge, settings.epoch_count};
        } else {
            return skipped_part{};
        }
    }

    [[nodiscard]] constexpr auto check_result() const {
        if constexpr (can_die<model_type>)
            return check_alive(data.size());
        else
            return skipped_part{};
    }

    template <class Part>
    using state_of = typename std::invoke_result_t<Part, const training_job&>::state;

public:
    struct state {
        model_type model{};
        training_status status;
        bool initialised = false;
        std::size_t redraws = 0, deaths = 0;
        work_done lost_work{0, 0, 0}; ///< on the starts that died
        state_of<decltype(&training_job::check_data)> data_check{};
        state_of<decltype(&training_job::check_resolution)> resolution_check{};
        state_of<decltype(&training_job::check_validation)> validation_check{};
        state_of<decltype(&training_job::check_start)> start_check{};
        state_of<decltype(&training_job::descend)> descent{};
        state_of<decltype(&training_job::solve)> solver{};
        state_of<decltype(&training_job::check_result)> result_check{};
    };

    [[nodiscard]] constexpr state start() const {
        state now;
        now.status = !settings.valid    ? training_status{training_problem::bad_option}
                     : !encoding.status ? encoding.status
                                        : validation_encoding.status;
        now.status.in_validation = settings.valid && encoding.status && !now.status;
        if constexpr (!fresh) now.model = origin;
        return now;
    }

    [[nodiscard]] constexpr bool done(const state& now) const {
        return !now.status || (now.initialised && descend().done(now.descent) &&
                               solve_after(now).done(now.solver) && check_result().done(now.result_check));
    }

    /// Goes on with the first part that is not done.
    constexpr void advance(state& now, steps budget) const {
        if (!check_data().done(now.data_check)) {
            check_data().advance(now.data_check, budget);
            now.status = now.data_check.status;
        } else if (!check_resolution().done(now.resolution_check)) {
            check_resolution().advance(now.model, now.data_check, now.resolution_check, budget);
            now.status = now.resolution_check.status;
        } else if (!check_validation().done(now.validation_check)) {
            check_validation().advance(now.validation_check, budget);
            now.status = now.validation_check.status;
            now.status.in_validation = !now.status;
        } else if (!now.initialised) {
            initialise(now);
        } else if (!check_start().done(now.start_check)) {
            check_start().advance(now.model, now.start_check, budget);
            if (now.start_check.dead > 0) start_again(now);
        } else if (!descend().done(now.descent)) {
            descend().advance(now.model, now.descent, budget);
            now.status = now.descent.status;
        } else if (!solve_after(now).done(now.solver)) {
            solve_after(now).advance(now.model, now.solver, budget);
        } else {
            check_result().advance(now.model, now.result_check, budget);
            if (const std::size_t dead = now.result_check.dead;
                dead > 0 && (++now.deaths == most_deaths || !start_again(now)))
                now.status = {.problem = training_problem::dead_output, .column = dead};
        }
    }

    [[nodiscard]] static constexpr work_done work_so_far(const state& now) {
        work_done sum{now.lost_work.starts + 1, now.lost_work.epochs, now.lost_work.passes};
        if constexpr (!settings_type::solves) {
            sum.starts += now.descent.run;
            sum.epochs += now.descent.epochs_of_earlier_runs + now.descent.epoch;
        }
        if constexpr (settings_type::solves || refits_output) sum.passes += now.solver.all_passes;
        return sum;
    }

    /// What has been done, and the epochs that must follow.
    [[nodiscard]] constexpr work_done sure_work(const state& now) const {
        work_done work = work_so_far(now);
        if constexpr (settings_type::settles && !settings_type::validates && !settings_type::may_restart)
            work.epochs += now.descent.epochs(settings) - now.descent.epoch;
        return work;
    }

    /// The passes of part 5 that follow a descent.
    [[nodiscard]] constexpr std::size_t refitting_passes() const {
        if constexpr (refits_output) return 2 * solve().most_passes;
        return 0;
    }

private:
    [[nodiscard]] constexpr auto solve_after([[maybe_unused]] const state& now) const {
        if constexpr (refits_output && settings_type::settles) return after_settling(solve(), now.descent);
        return solve();
    }

    constexpr void initialise(state& now) const {
        if constexpr (fresh) {
            fit_scaling<typename Data::scalar>(now.model, now.data_check.of_body(), now.data_check.targets);
            draw_weights(now.model, settings.random_seed, output_bias(now.model, data, encoding));
        }
        descend().begin(now.model, now.descent, now.data_check, now.deaths);
        now.initialised = true;
    }

    /// Whether the weights could be drawn again. Those that have learnt something are never thrown away.
    constexpr bool start_again(state& now) const {
        if constexpr (may_redraw) {
            if constexpr (!fresh)
                if (!is_untrained(origin)) return false;
            if (now.redraws == most_redraws) return false;
            const seed next{random_source{settings.random_seed}.bits() + now.redraws++};
            redraw<settings_type::learning>(now.model, next, output_bias(now.model, data, encoding));
            now.lost_work = work_so_far(now);
            kernels::reset(now.descent);
            kernels::reset(now.solver);
            now.start_check = {};
            now.result_check = {};
            descend().begin(now.model, now.descent, now.data_check, now.deaths);
        }
        return may_redraw;
    }
};

} // namespace foregone
