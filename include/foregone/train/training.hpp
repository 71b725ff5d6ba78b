#pragma once

/// The whole of training as one resumable job: survey the data, then descend, or solve, or both in turn.

#include <foregone/data/dataset.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/descent.hpp>
#include <foregone/train/fresh_start.hpp>
#include <foregone/train/ope_fit.hpp>
#include <foregone/train/recipe.hpp>
#include <foregone/train/resolution.hpp>
#include <foregone/train/status.hpp>
#include <foregone/train/survey.hpp>
#include <foregone/train/targets.hpp>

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

template <class Start, data_source Data, tiling Tiles, class... Options>
class training {
    using model_type = model_from<Start>;
    using recipe_type = recipe<model_type, Options...>;
    static constexpr bool fresh = start_traits<Start>::fresh;
    static constexpr bool polishes = fresh && worth_polishing<model_type, recipe_type>;

    static constexpr bool measures = fresh || rounds_data<model_type, Data>;

    /// A part that this job does without.
    struct skipped {
        struct state {
            training_status status;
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
            return descent<model_type, Data, recipe_type, Tiles>{data, plan, code, validation_code};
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
        typename survey<model_type, Data, measures>::state surveying{};
        state_of<decltype(&training::resolver)> resolving{};
        state_of<decltype(&training::validation_surveyor)> checking{};
        state_of<decltype(&training::descender)> descending{};
        state_of<decltype(&training::solver)> solving{};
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
        return !now.status ||
               (now.prepared && descender().done(now.descending) && solver().done(now.solving));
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
                draw_weights(now.model, plan.randomness);
            }
            descender().begin(now.model, now.descending);
            now.prepared = true;
        } else if (!descender().done(now.descending)) {
            descender().advance(now.model, now.descending, budget);
            now.status = now.descending.status;
        } else {
            solver().advance(now.model, now.solving, budget);
        }
    }
};

} // namespace foregone
