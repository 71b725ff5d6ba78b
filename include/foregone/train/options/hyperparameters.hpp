#pragma once

/// From options in any order, with any left out, to every setting of one training job.

#include <foregone/math/ordering.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/layer_facts.hpp>
#include <foregone/support/options.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/options/defaults.hpp>
#include <foregone/train/options/kinds.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// An option may say whether it is `valid()`. A rate beyond a million can only be a slip of the pen.
template <class Option>
constexpr bool valid_option(const Option& option) {
    bool valid = true;
    if constexpr (requires { option.valid(); }) valid = option.valid();
    if constexpr (optimiser<Option>) valid = valid && option.rate > 0 && option.rate <= 1e6;
    return valid;
}

/// The trainable layers, less those that are `frozen`.
template <class Graph, std::size_t... Numbers>
constexpr layer_set<Graph::depth> unfrozen_layers(frozen<Numbers...> /*written*/) {
    layer_set<Graph::depth> rest = layer_facts<Graph>::trainable;
    ((rest = rest.without(layer_facts<Graph>::numbered.member(Numbers))), ...);
    return rest;
}

/// What is known from the options' types alone is static.
template <float_network Model, class... Options>
struct hyperparameters {
    template <class Kind>
    static constexpr bool given = times_given<Kind, Options...> > 0;

    template <class Kind, class Default>
    using chosen =
        std::remove_cvref_t<decltype(pick<Kind>(std::declval<Options>()..., std::declval<Default>()))>;

    static constexpr bool default_method = !given<any_method>;
    static constexpr bool solves = given<exactly<ope_prop>>;
    static constexpr bool decays_weights = given<exactly<weight_decay>>;
    static constexpr bool validates = given<any_early_stopping>;
    static constexpr bool may_restart = given<exactly<restarts>>;
    static constexpr bool weighs_classes = given<any_class_weights>;

    /// Whether a run finds its own length, and whether it then has a penalty on the weights. That needs
    /// inputs of a known scale.
    static constexpr bool settles = default_method && !given<exactly<epochs>> && !given<any_schedule>;
    static constexpr bool penalises = settles && !decays_weights && starts_with_standardise<Model>;

    using default_loss =
        std::conditional_t<solves, mean_squared_error, natural_loss<fitted_activation<Model>>>;

    /// A chosen optimiser keeps its rate unless told otherwise. The default one starts high and slows down.
    using default_schedule = std::conditional_t<default_method, linear_decay, constant_rate>;

    using method_type = chosen<any_method, adam>;
    using loss_type = chosen<any_loss, default_loss>;
    using schedule_type = chosen<any_schedule, default_schedule>;
    using frozen_type = chosen<any_frozen, frozen<>>;
    static constexpr bool classifies = logit_loss<loss_type>;

    /// The penalty takes about a quarter as long as Adam.
    static constexpr steps step_cost = update_cost<Model> + (penalises ? update_cost<Model> / 4 : 0);

    static constexpr layer_set<Model::depth> learning = unfrozen_layers<typename Model::graph>(frozen_type{});
    using backward = backward_plan<typename Model::graph, learning, fitted_depth<Model>>;

    bool valid;
    method_type method;
    loss_type loss;
    schedule_type schedule;
    chosen<any_early_stopping, not_given> stopping;
    chosen<any_on_epoch, not_given> callback;
    chosen<any_class_weights, not_given> weighting;
    restarts restart;
    weight_decay decay;
    seed random_seed;
    std::size_t batch_rows;
    std::size_t steps_per_epoch;
    steps epoch_cost;
    std::size_t epoch_count; ///< the least, if a run `settles`

    constexpr explicit hyperparameters(std::size_t rows, const Options&... options)
        : valid((valid_option(options) && ...)), method(pick<any_method>(options..., usual_method())),
          loss(pick<any_loss>(options..., default_loss{})),
          schedule(pick<any_schedule>(options..., default_schedule{})),
          stopping(pick<any_early_stopping>(options..., not_given{})),
          callback(pick<any_on_epoch>(options..., not_given{})),
          weighting(pick<any_class_weights>(options..., not_given{})),
          restart(pick<exactly<restarts>>(options..., restarts{0})),
          decay(pick<exactly<weight_decay>>(options..., weight_decay{})),
          random_seed(pick<exactly<seed>>(options..., seed{})),
          batch_rows(rows == 0
                         ? 1
                         : detail::clamped(pick<exactly<batch>>(options..., batch{default_batch(rows)}).rows,
                                           std::size_t{1}, rows)),
          steps_per_epoch(rows == 0 ? 1 : divided_up(rows, batch_rows)),
          epoch_cost(static_cast<steps>(rows) * learning_cost<Model> +
                     static_cast<steps>(steps_per_epoch) * step_cost),
          epoch_count(pick<exactly<epochs>>(options..., usual_epochs(rows)).count) {}

private:
    static constexpr adam usual_method() {
        constexpr typename Model::graph layers;
        return settles ? settling_method(layers, classifies) : fixed_length_method(layers);
    }

    [[nodiscard]] constexpr epochs usual_epochs(std::size_t rows) const {
        if (settles)
            return {
                with_decay(least_steady_epochs(rows, steps_per_epoch, Model::parameter_count, classifies))};
        return {solves ? default_passes : default_epochs(steps_per_epoch, classifies)};
    }
};

} // namespace foregone
