#pragma once

/// What can be wrong in a network's description, in a layer of your own, or in a step.

#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/support/refusal.hpp>

#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(unsupported_scalar, "a network computes in float or double; quantize gives an int8 one");
FOREGONE_MISTAKE(network_has_no_input, "a network starts with input<N>, for at least one number going in");
FOREGONE_MISTAKE(network_has_no_layers, "list at least one layer after the input, such as dense<1>");
FOREGONE_MISTAKE(not_a_layer,
                 "after input<N>, list only layers, activations and combinators such as residual");
FOREGONE_MISTAKE(layer_has_no_units, "a layer needs at least one unit");
FOREGONE_MISTAKE(not_an_activation, "this is no activation; name one such as relu, list a layer such as "
                                    "prelu on its own, or give yours a static value(z) and slope(z, a)");
FOREGONE_MISTAKE(
    layer_needs_description,
    "list a description in place of this layer: a struct whose member template layer<T, Shape> names it");
FOREGONE_MISTAKE(too_few_branches, "a join needs two branches or more; sequence<> is the signal itself");
FOREGONE_MISTAKE(layer_lacks, "this layer lacks the member that is named beside it, or has it with other "
                              "arguments; docs/tour.md lists them all");
FOREGONE_MISTAKE(layer_does_not_fit, "this layer's inputs are not as many as the signal before it has");
FOREGONE_MISTAKE(wrong_output_shape, "the sizes of this layer's output shape must multiply to its outputs");
FOREGONE_MISTAKE(cannot_reshape, "the sizes of a reshape must multiply to the number of cells before it");
FOREGONE_MISTAKE(cannot_step, "this layer needs the whole sequence, so the model cannot go a step at a time; "
                              "use fg::stream, or end a causal model in last_position");
FOREGONE_MISTAKE(wrong_number_of_channels, "give one sample at a time, with a number for each channel");

/// Labels for `layer_lacks`.
namespace member {
struct scalar;
struct activation;
struct inputs;
struct outputs;
struct multiply_accumulates;
struct forward;
struct backward;
struct parameters;
struct initialise;
struct add_gradient;
struct step;
struct name;
struct form;
struct terms;
struct filters;
struct source;
struct weight;
struct bias;
} // namespace member

namespace detail {

/// One `initialise` or `add_gradient` shows that a layer is meant to learn. Were the other misspelt, training
/// would leave the layer alone without a word.
template <class L>
concept meant_to_learn = has_initialise<L> || has_add_gradient<L>;

template <class L>
concept sums = has_form<L, forms::weighted_sums>;

/// Sums without a `source` are taken to be fully connected, so one that is misspelt or has another type would
/// have int8 and proofs describe another layer.
template <class L>
concept needs_sources = has_form<L, forms::maximum> ||
                        (sums<L> && !join_layer<L> && (L::terms != L::inputs || requires { &L::source; }));

template <class L>
using lacking_member =
    first_mistake_of<unless<requires { typename L::scalar; }, member::scalar>,
                     unless<requires { requires activation<typename L::activation>; }, member::activation>,
                     unless<requires { L::inputs; }, member::inputs>,
                     unless<requires { L::outputs; }, member::outputs>,
                     unless<has_forward<L>, member::forward>, unless<layer<L>, member::multiply_accumulates>,
                     unless<!meant_to_learn<L> || has_parameters<L>, member::parameters>,
                     unless<!meant_to_learn<L> || has_initialise<L>, member::initialise>,
                     unless<!meant_to_learn<L> || has_add_gradient<L>, member::add_gradient>,
                     unless<!requires { typename L::state; } || stateful_layer<L>, member::step>,
                     unless<!requires { typename L::form; } || requires { L::terms; }, member::terms>,
                     unless<!needs_sources<L> || has_sources<L>, member::source>,
                     unless<!sums<L> || requires { L::filters; }, member::filters>,
                     unless<!sums<L> || requires(const L& self) { self.weight(0U, 0U); }, member::weight>,
                     unless<!sums<L> || weighted_sum_layer<L>, member::bias>>;

/// The mistake for an entry that is neither a description nor an activation, by what it looks meant to be.
template <class Entry>
using unknown_entry =
    first_mistake_of<unless<!requires(Entry self) { self.value(0.F); }, not_an_activation<Entry>>,
                     unless<!requires { Entry::outputs; }, layer_needs_description<Entry>>,
                     not_a_layer<Entry>>;

} // namespace detail

} // namespace foregone
