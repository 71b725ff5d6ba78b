#pragma once

/// The *front* of a model: the layers at its start that are `fixed`, which have nothing to learn and only
/// turn the inputs into other inputs. The rest is its *body*. Training puts its scaling between the two, and
/// quantising converts only the body.
///
/// An entry says that it is `fixed`, and must then be one layer without parameters or activation.

#include <foregone/model/forms.hpp>
#include <foregone/model/names.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

template <class Entry>
concept fixed_entry = requires { requires Entry::fixed; };

/// The front of a model that has none.
struct no_front {
    static constexpr std::size_t depth = 0, scratch_bytes = 0, multiply_accumulates = 0;
};

namespace detail {

template <std::size_t... Sizes>
input<Sizes...> input_of(shape<Sizes...>);

template <class T, class Input, class Fixed, class... Others>
struct parted;

template <class T, class Input, class... Fixed, class... Others>
struct parted<T, Input, sequence<Fixed...>, Others...> {
    using front = std::conditional_t<sizeof...(Fixed) == 0, no_front, basic_network<T, Input, Fixed...>>;

    template <class Shape>
    using body_for = basic_network<T, decltype(detail::input_of(Shape{})), Others...>;

    template <class Entry>
    using starting_with = basic_network<T, Input, Entry, Fixed..., Others...>;
    template <class Entry>
    using with_between = basic_network<T, Input, Fixed..., Entry, Others...>;
};

template <class T, class Input, class... Fixed, fixed_entry Next, class After, class... Others>
struct parted<T, Input, sequence<Fixed...>, Next, After, Others...>
    : parted<T, Input, sequence<Fixed..., Next>, After, Others...> {};

template <class T, class Input, class... Entries>
parted<T, Input, sequence<>, Entries...> parts_from(const basic_network<T, Input, Entries...>&);

template <class Net>
using parts_of = decltype(detail::parts_from(std::declval<const Net&>()));

/// A front has no parameters, so one constant serves all models that have it.
template <class Front>
inline constexpr Front stored_front{};

template <class Model>
struct front_type : std::type_identity<no_front> {};
template <float_network Model>
struct front_type<Model> : std::type_identity<typename parts_of<Model>::front> {};
template <class Model>
    requires requires { typename Model::front; }
struct front_type<Model> : std::type_identity<typename Model::front> {};

} // namespace detail

/// Of any kind of model: a network without parameters, or `no_front`.
template <class Model>
using front_of = typename detail::front_type<std::remove_cvref_t<Model>>::type;

template <class Model>
inline constexpr std::size_t front_depth = front_of<Model>::depth;

template <class Model>
concept has_front = !ill_formed<Model> && (front_depth<Model> > 0);

/// How many numbers the body of a model takes.
template <class Model>
inline constexpr std::size_t body_inputs = Model::inputs;
template <has_front Model>
inline constexpr std::size_t body_inputs<Model> = front_of<Model>::outputs;

template <float_network Model>
using body_of = typename detail::parts_of<Model>::template body_for<
    typename Model::graph::template signal_shape<front_depth<Model>>>;

/// The body as a network of its own, with the model's weights.
template <float_network Model>
[[nodiscard]] constexpr body_of<Model> without_front(const Model& model) {
    body_of<Model> body;
    detail::for_each_index<body_of<Model>::depth>([&](auto index) {
        body.template layer<index>() = model.template layer<front_depth<Model> + index>();
    });
    return body;
}

template <class Model>
using first_of_front = typename front_of<Model>::template layer_type<0>;

template <class Model>
concept takes_categories = has_front<Model> && has_form<first_of_front<Model>, forms::indicators>;

/// The front does nothing else, so that the body sees the indicators, and integers stay integers.
template <class Model>
concept only_indicates = takes_categories<Model> && (front_depth<Model> == 1);

/// An output of a layer's integer form is (its float output − `zero`)·`counts`.
struct integer_unit {
    double counts = 1, zero = 0;
};

/// The front is one layer that has `forward_in_integers(readings, z)`, and says the `unit_of` each output.
template <class Model>
concept has_integer_front =
    has_front<Model> && (front_depth<Model> == 1) && requires { &first_of_front<Model>::unit_of; };

/// The front only puts the inputs in another order: input i of the body is input `source(i, 0)` of the model.
template <class Model>
concept only_reorders = has_front<Model> && (front_depth<Model> == 1) && first_of_front<Model>::only_moves;

/// Whether an input of the body is 1 for one category and 0 for the others.
template <class Model>
constexpr bool is_indicator([[maybe_unused]] std::size_t body_input) {
    if constexpr (only_indicates<Model>) return first_of_front<Model>::category(body_input) >= 0;
    return false;
}

namespace detail {

/// Its `type` is `one_hot<Categories>`. What reads categories includes that layer; training alone need not
/// pay for its `<string_view>`.
template <auto Categories>
struct one_hot_for;

} // namespace detail

/// The categories of the inputs of a network or a model.
template <class Model>
inline constexpr auto categories_of = no_categories{};
template <takes_categories Model>
inline constexpr auto categories_of<Model> = first_of_front<Model>::categories;

/// How many categories an input has, or 0 for a number. Unlike `categories_of`, it brings no names into
/// flash.
template <class Model>
constexpr std::size_t categories_at([[maybe_unused]] std::size_t input) {
    if constexpr (takes_categories<Model>) return first_of_front<Model>::count_at(input);
    return 0;
}

/// The first of a row's inputs, from 1, that should be the number of a category and is not; or else 0.
template <class Model>
constexpr std::size_t unknown_category_in([[maybe_unused]] const auto* x) {
    if constexpr (takes_categories<Model>) return first_of_front<Model>::first_unknown(x);
    return 0;
}

} // namespace foregone
