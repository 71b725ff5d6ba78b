#pragma once

/// From options in any order, with any left out, to a full set of settings.

#include <foregone/math/random.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/layer_set.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/options/optimisers.hpp>
#include <foregone/train/options/options.hpp>
#include <foregone/train/options/schedules.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

enum class option_kind {
    none,
    method,
    loss,
    schedule,
    epochs,
    batch,
    seed,
    weight_decay,
    frozen,
    early_stopping,
    restarts,
    on_epoch,
    work_limit,
    work_in_stages
};

/// Set by FOREGONE_TRAIN.
struct work_in_stages {};

template <class Option>
inline constexpr option_kind kind_of = optimiser<Option>       ? option_kind::method
                                       : loss_function<Option> ? option_kind::loss
                                       : schedule<Option>      ? option_kind::schedule
                                                               : option_kind::none;
// clang-format off
template <> inline constexpr option_kind kind_of<ope_prop> = option_kind::method;
template <> inline constexpr option_kind kind_of<epochs> = option_kind::epochs;
template <> inline constexpr option_kind kind_of<batch> = option_kind::batch;
template <> inline constexpr option_kind kind_of<seed> = option_kind::seed;
template <> inline constexpr option_kind kind_of<weight_decay> = option_kind::weight_decay;
template <> inline constexpr option_kind kind_of<restarts> = option_kind::restarts;
template <> inline constexpr option_kind kind_of<work_limit> = option_kind::work_limit;
template <> inline constexpr option_kind kind_of<work_in_stages> = option_kind::work_in_stages;
template <std::size_t... L> inline constexpr option_kind kind_of<frozen<L...>> = option_kind::frozen;
template <class Data> inline constexpr option_kind kind_of<early_stopping<Data>> = option_kind::early_stopping;
template <class Report> inline constexpr option_kind kind_of<on_epoch<Report>> = option_kind::on_epoch;
// clang-format on

template <option_kind Kind, class... Options>
inline constexpr std::size_t times_given =
    (std::size_t{kind_of<std::remove_cv_t<Options>> == Kind} + ... + 0);

/// The first of its arguments that is of a kind. The last one is the default.
template <option_kind Kind, class First, class... Rest>
constexpr auto pick(const First& first, const Rest&... rest) {
    if constexpr (kind_of<First> == Kind || sizeof...(Rest) == 0)
        return first;
    else
        return pick<Kind>(rest...);
}

/// Stands for an option that was left out and has no default.
struct not_given {};

template <class Option>
constexpr bool valid_option(const Option& option) {
    bool valid = true;
    if constexpr (requires { option.valid(); }) valid = option.valid();
    if constexpr (optimiser<Option>) valid = valid && option.rate > 0 && option.rate <= 1e6;
    return valid;
}

/// Adam moves every weight by about its rate, and so a unit's sum by that times its inputs. So the rate is
/// 0.03, or less for a wide layer.
template <float_network Model>
inline constexpr double default_rate = []<std::size_t... I>(std::index_sequence<I...>) {
    const vector widths{double{64}, Model::template layer_type<I>::inputs...};
    return 0.03_double * (64 / widths[argmax(widths)]);
}(std::make_index_sequence<Model::depth>{});

/// Small data goes through whole. Otherwise a step takes 16 rows, or 32 of more than a thousand.
constexpr std::size_t default_batch(std::size_t rows) { return rows <= 32 ? rows : rows <= 1000 ? 16 : 32; }

/// What a compiler does in some ten seconds.
inline constexpr steps default_effort = 12'000'000;

/// Enough epochs for `wanted_steps` steps, within the `default_effort`. However large the model, they are at
/// least 3, and enough for 120 steps: below that it would not have learnt.
constexpr std::size_t default_epochs(std::size_t wanted_steps, std::size_t steps_per_epoch,
                                     steps epoch_cost) {
    const auto epochs_for = [=](std::size_t count) {
        return (count + steps_per_epoch - 1) / steps_per_epoch;
    };
    const std::size_t least = epochs_for(120) < 3 ? 3 : epochs_for(120);
    const auto affordable = static_cast<std::size_t>(default_effort / epoch_cost);
    const std::size_t count = epochs_for(wanted_steps) < affordable ? epochs_for(wanted_steps) : affordable;
    return count < least ? least : count;
}

/// Every setting of one training job. What is known from the options' types alone is static.
template <float_network Model, class... Options>
struct recipe {
    template <option_kind Kind>
    static constexpr bool given = times_given<Kind, Options...> > 0;

    template <option_kind Kind, class Default>
    using chosen = decltype(pick<Kind>(std::declval<Options>()..., std::declval<Default>()));

    using method_type = chosen<option_kind::method, adam>;
    static constexpr bool solves = std::is_same_v<method_type, ope_prop>;

    using loss_type =
        chosen<option_kind::loss,
               std::conditional_t<solves, mean_squared_error, natural_loss<fitted_activation<Model>>>>;

    /// A chosen optimiser keeps its rate unless told otherwise. The default one starts high and slows down.
    using schedule_type = chosen<option_kind::schedule,
                                 std::conditional_t<given<option_kind::method>, constant_rate, linear_decay>>;

    static constexpr bool slows = !std::is_same_v<schedule_type, constant_rate>;
    static constexpr bool validates = given<option_kind::early_stopping>;
    static constexpr bool retries = given<option_kind::restarts>;
    static constexpr bool reports = given<option_kind::on_epoch>;

    static constexpr layer_set<Model::depth> learning = []<std::size_t... Numbers>(frozen<Numbers...>) {
        layer_set<Model::depth> rest = trainable_layers<Model>;
        ((rest = rest.without(layer_facts<typename Model::graph>::numbered.member(Numbers))), ...);
        return rest;
    }(chosen<option_kind::frozen, frozen<>>{});
    using backward = backward_plan<typename Model::graph, learning, fitted_depth<Model>>;

    bool valid;
    method_type method;
    loss_type loss;
    schedule_type pace;
    chosen<option_kind::early_stopping, not_given> stopping;
    chosen<option_kind::on_epoch, not_given> listener;
    restarts again;
    weight_decay decay;
    seed randomness;
    std::size_t batch_rows;
    std::size_t steps_per_epoch;
    steps epoch_cost;
    std::size_t epoch_count;

    constexpr explicit recipe(std::size_t rows, const Options&... options)
        : valid((valid_option(options) && ...)),
          method(pick<option_kind::method>(options..., adam{default_rate<Model>})),
          loss(pick<option_kind::loss>(options..., default_of<loss_type>())),
          pace(pick<option_kind::schedule>(options..., default_of<schedule_type>())),
          stopping(pick<option_kind::early_stopping>(options..., not_given{})),
          listener(pick<option_kind::on_epoch>(options..., not_given{})),
          again(pick<option_kind::restarts>(options..., restarts{0})),
          decay(pick<option_kind::weight_decay>(options..., weight_decay{})),
          randomness(pick<option_kind::seed>(options..., seed{})),
          batch_rows(fit_batch(pick<option_kind::batch>(options..., batch{default_batch(rows)}).rows, rows)),
          steps_per_epoch(rows == 0 ? 1 : (rows + batch_rows - 1) / batch_rows),
          epoch_cost(static_cast<steps>(rows) * learning_cost<Model> +
                     static_cast<steps>(steps_per_epoch) * update_cost<Model>),
          epoch_count(pick<option_kind::epochs>(options..., usual_epochs()).count) {}

private:
    /// OPE Prop stops sooner by itself. Hitting a number takes more steps than picking a class.
    [[nodiscard]] constexpr epochs usual_epochs() const {
        return {solves ? 100
                       : default_epochs(logit_loss<loss_type> ? 300 : 600, steps_per_epoch, epoch_cost)};
    }

    /// A user's loss or schedule may have no default value. Then it was given, and needs none.
    template <class Option>
    static constexpr auto default_of() {
        if constexpr (std::is_default_constructible_v<Option>)
            return Option{};
        else
            return not_given{};
    }

    static constexpr std::size_t fit_batch(std::size_t wanted, std::size_t rows) {
        const std::size_t count = wanted < rows ? wanted : rows;
        return count == 0 ? 1 : count;
    }
};

} // namespace foregone
