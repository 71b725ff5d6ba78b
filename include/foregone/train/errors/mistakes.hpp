#pragma once

/// The mistakes in a call to `train` that its types alone give away.

#include <foregone/data/dataset.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/train/ope/fit.hpp>
#include <foregone/train/options/hyperparameters.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

template <class... Facts>
struct not_an_option {
    static_assert(never<Facts...>, "foregone: this is no option of train; name what a number means, as in "
                                   "epochs{100} or adam{0.01}");
};

template <class... Facts>
struct option_given_twice {
    static_assert(never<Facts...>,
                  "foregone: give each kind of option once: one optimiser, one loss, and so on");
};

template <class... Facts>
struct bad_option {
    static_assert(never<Facts...>,
                  "foregone: an option's value is out of range: a rate is above 0 and at most "
                  "1e6, a momentum is below 1, a batch has rows, and nothing is negative");
};

template <class... Facts>
struct nothing_to_train {
    static_assert(never<Facts...>,
                  "foregone: frozen<...> must name layers that exist, counted from 0 without "
                  "scaling layers, and leave one to train");
};

template <class... Facts>
struct ope_prop_cannot_solve {
    static_assert(never<Facts...>, "foregone: ope_prop needs a dense output layer with an element-wise "
                                   "activation; for softmax use adam or sgd");
};

template <class... Facts>
struct not_an_option_of_ope_prop {
    static_assert(never<Facts...>, "foregone: ope_prop minimises squared error on all rows at once; it takes "
                                   "only epochs, a seed and its own ridge");
};

namespace detail {

/// The first of the options for which `Wrong` is true.
template <bool... Wrong, class... Options>
constexpr auto first_wrong(std::type_identity<Options>... options) {
    constexpr std::size_t index = layer_set<sizeof...(Wrong)>{{Wrong...}}.first();
    return boost::hana::at_c<index>(boost::hana::make_basic_tuple(options...));
}

template <class Option>
concept taken_by_ope_prop =
    std::is_same_v<Option, ope_prop> || std::is_same_v<Option, epochs> || std::is_same_v<Option, seed> ||
    std::is_same_v<Option, work_limit> || std::is_same_v<Option, work_in_stages> ||
    std::is_same_v<Option, mean_squared_error> || std::is_same_v<Option, sum_of_squares>;

template <std::size_t Count, std::size_t... Ranks>
constexpr bool all_below(frozen<Ranks...>) {
    return ((Ranks < Count) && ...);
}

template <class Model>
constexpr auto validation_mistake(std::type_identity<not_given>) {
    return nullptr;
}

template <class Model, class Data>
constexpr auto validation_mistake(std::type_identity<early_stopping<Data>>) {
    if constexpr (any_refused<Data>)
        return error<refused>;
    else
        return width_mistake<Model, Data>();
}

} // namespace detail

/// The `error` for the first mistake, or `nullptr`.
template <float_network Model, data_source Data, class... Options>
constexpr auto training_mistake() {
    using std::type_identity;
    if constexpr (Model::inputs != Data::inputs) {
        return width_mistake<Model, Data>();
    } else if constexpr (times_given<option_kind::none, Options...> > 0) {
        using wrong = decltype(detail::first_wrong<(kind_of<Options> == option_kind::none)...>(
            type_identity<Options>{}...));
        return error<not_an_option<typename wrong::type>>;
    } else if constexpr (((times_given<kind_of<Options>, Options...> > 1) || ...)) {
        using wrong = decltype(detail::first_wrong<(times_given<kind_of<Options>, Options...> > 1)...>(
            type_identity<Options>{}...));
        return error<option_given_twice<typename wrong::type>>;
    } else {
        using plan = recipe<Model, Options...>;
        using held = typename plan::template chosen<option_kind::frozen, frozen<>>;
        constexpr std::size_t written = layer_facts<typename Model::graph>::numbered.size();
        if constexpr (plan::solves && !ope_solvable<Model>) {
            return error<ope_prop_cannot_solve<fitted_activation<Model>>>;
        } else if constexpr (plan::solves && !(detail::taken_by_ope_prop<Options> && ...)) {
            using wrong = decltype(detail::first_wrong<!detail::taken_by_ope_prop<Options>...>(
                type_identity<Options>{}...));
            return error<not_an_option_of_ope_prop<typename wrong::type>>;
        } else if constexpr (!loss_for<typename plan::loss_type, fitted_activation<Model>>) {
            return error<loss_does_not_suit_output<typename plan::loss_type, fitted_activation<Model>>>;
        } else if constexpr (plan::learning.size() == 0 || !detail::all_below<written>(held{})) {
            return error<nothing_to_train<held, written_layers<written>>>;
        } else if constexpr (a_mistake<decltype(backward_mistake<typename plan::backward>())> &&
                             !plan::solves) {
            return backward_mistake<typename plan::backward>();
        } else {
            return detail::validation_mistake<Model>(type_identity<decltype(plan::stopping)>{});
        }
    }
}

} // namespace foregone
