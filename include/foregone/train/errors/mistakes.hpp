#pragma once

/// The mistakes in a call to `train`. Problems with the values of data are in metrics/status.hpp.

#include <foregone/data/arguments.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/train/options/hyperparameters.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(not_an_option,
                 "this is no option of train; name what a number means, as in epochs{100} or adam{0.01}");
FOREGONE_MISTAKE(option_given_twice, "give each kind of option once: one optimiser, one loss, and so on");
FOREGONE_MISTAKE(option_lacks_braces,
                 "an option is a value; write braces after it, as in adam{} or cross_entropy{}");
FOREGONE_MISTAKE(network_comes_first, "give the network first and the data second, as in train<net, data>()");
FOREGONE_MISTAKE(
    brackets_are_mixed,
    "put the options where the data is: train<net, data, options...>() or train<net>(data, options...)");
FOREGONE_MISTAKE(no_trainable_layer,
                 "no layer of this network has weights to learn; add one such as dense<1>");
FOREGONE_MISTAKE(nothing_to_train, "frozen<...> holds every layer that has weights; leave one to train");
FOREGONE_MISTAKE(ope_prop_cannot_solve,
                 "ope_prop needs a network that ends in a dense layer with an element-wise activation; for "
                 "softmax use adam or sgd, and so too after a join or a pooling layer");
FOREGONE_MISTAKE(
    not_an_option_of_ope_prop,
    "ope_prop minimises squared error on all rows at once; it takes only epochs, a seed and its own ridge");
FOREGONE_MISTAKE(
    ope_stream_cannot_solve,
    "ope_stream needs a float network that ends in a dense layer without an activation, such as dense<1>");
FOREGONE_MISTAKE(class_weights_need_classes, "class_weights needs a network that picks one class, with "
                                             "softmax or a single sigmoid, and that output's own loss");
FOREGONE_MISTAKE(class_weights_do_not_fit,
                 "give class_weights one number for each class, or none to make all classes count the same");
FOREGONE_MISTAKE(no_history, "loss_history needs at least one epoch of gradient descent");
FOREGONE_MISTAKE(
    too_much_work,
    "this job is too large for a compiler; ask for fewer epochs, raise the limit with work_limit{millions} "
    "and FOREGONE_TRAIN, or train natively in a recipe for foregone_generate");
FOREGONE_MISTAKE(cannot_settle,
                 "the compiler cannot afford to train this until it has settled; train it in a recipe for "
                 "foregone_generate, "
                 "or let the compiler go on for minutes with FOREGONE_TRAIN and work_limit{millions}");
FOREGONE_MISTAKE(too_many_parameters,
                 "a compiler trains at most 20,000 parameters, and ope_prop at most 512 inputs of a unit; "
                 "train natively in a recipe for foregone_generate");

/// Labels for the facts in an error.
template <std::size_t>
struct estimated_seconds;
template <std::size_t>
struct needs_at_least_epochs;
template <std::size_t>
struct parameters_in_network;

namespace detail {

template <class Option>
concept taken_by_ope_prop =
    std::is_same_v<Option, ope_prop> || std::is_same_v<Option, epochs> || std::is_same_v<Option, seed> ||
    std::is_same_v<Option, work_limit> || std::is_same_v<Option, work_in_stages> || squared_error<Option>;

/// What is wrong with one option for a `Model`, or `void`.
template <class Model, class Option>
struct option_mistake : std::type_identity<void> {};

template <class Model, class Data>
struct option_mistake<Model, early_stopping<Data>> : std::type_identity<unless_same_width<Model, Data>> {};

template <class Model>
struct option_mistake<Model, early_stopping<refused>> : std::type_identity<refused> {};

template <class Model, std::size_t... Numbers>
struct option_mistake<Model, frozen<Numbers...>> {
    static constexpr std::size_t count = layer_facts<typename Model::graph>::numbered.size();
    using type = first_mistake_of<
        void, unless<(Numbers < count), no_such_layer<in_layer<Numbers>, written_layers<count>>>...>;
};

template <class Model, std::size_t Given>
struct option_mistake<Model, class_weights<Given>> {
    static constexpr std::size_t classes = classes_for(Model::outputs);
    using type =
        first_mistake_of<unless<ends_in_softmax<Model> || Model::outputs == 1,
                                class_weights_need_classes<fitted_activation<Model>>>,
                         unless<Given == 0 || Given == classes,
                                class_weights_do_not_fit<expected_count<classes>, given_count<Given>>>>;
};

} // namespace detail

/// The `error` for the first rule that the types of a call break.
template <float_network Model, data_source Data, class... Options>
constexpr auto training_mistake() {
    using settings = hyperparameters<Model, Options...>;
    using loss = typename settings::loss_type;
    using output = fitted_activation<Model>;
    constexpr bool descends = !settings::solves;

    return error<first_mistake_of<
        detail::unless_same_width<Model, Data>,
        unless<training_options::of_same_kind<Options, Options...> != 0, not_an_option<Options>>...,
        unless<training_options::of_same_kind<Options, Options...> == 1, option_given_twice<Options>>...,
        unless<trainable_layers<Model>.size() != 0, no_trainable_layer<>>,
        unless<descends || ope_solvable<Model>, ope_prop_cannot_solve<fitted_layer<Model>>>,
        unless<descends || detail::taken_by_ope_prop<Options>, not_an_option_of_ope_prop<Options>>...,
        unless<loss_for<loss, output>, loss_does_not_suit_output<loss, output>>,
        unless<!settings::weighs_classes || settings::classifies, class_weights_need_classes<output, loss>>,
        typename detail::option_mistake<Model, Options>::type...,
        unless<settings::learning.size() != 0, nothing_to_train<typename settings::frozen_type>>,
        std::conditional_t<descends, typename settings::backward::mistake, void>>>;
}

} // namespace foregone
