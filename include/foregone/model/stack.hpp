#pragma once

/// From what a user lists in a network to its flat `graph`.
///
/// It is one fold expression, `(start + ... + entries)`, over an `operator+` that is never called. Each `+`
/// puts an entry on a `stack` of layers, and hands it the shape of the signal on top. A combinator such as
/// `residual` is only spelling: its `+` runs the same fold over its branches, and adds a layer that joins
/// them.
///
/// A mistake does not stop the fold. The first one is noted, and something valid takes the entry's place, so
/// that no second error follows from it.

#include <foregone/graph/graph.hpp>
#include <foregone/graph/shape.hpp>
#include <foregone/model/identity.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/mistakes.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// The first entry of a network: what goes in. `input<4>` is four numbers, and `input<32, 32, 3>` has a
/// `shape`.
template <std::size_t... Sizes>
struct input {
    using input_shape = shape<Sizes...>;
    static constexpr std::size_t width = (Sizes * ... * std::size_t{sizeof...(Sizes) > 0});
};

/// Several entries as one.
template <class... Entries>
struct sequence {};

/// Each branch reads the same signal, and `Join` merges their outputs two at a time.
template <class Join, class... Branches>
struct branches {
    template <class Shape>
    using mistake = unless<(sizeof...(Branches) > 1), too_few_branches<Branches...>>;
};

/// The same cells under another shape. It is no layer, and costs nothing.
template <std::size_t... Sizes>
struct reshape {};

/// The same as one flat row. A dense layer needs none in front of it.
struct flatten {};

/// The flat form, which importers write: `Entry` reads the signals that lie `Back` layers behind it, where 1
/// is the one just before. Distances, unlike positions, stay right when training puts scaling in front.
template <class Entry, std::size_t... Back>
struct reading {};

/// `Entry`, with its inputs taken to have these `Shapes`.
template <class Entry, class... Shapes>
struct reshaping {};

/// An entry becomes a layer once it is told the scalar type and what it reads, so that each size is written
/// once. It takes either the `shape`s of its inputs, or just a width.
template <class Entry, class T, class... Shapes>
concept takes_shapes = requires { typename Entry::template layer<T, Shapes...>; };

template <class Entry, class T, class... Shapes>
concept takes_width = requires { typename Entry::template layer<T, Shapes::size...>; };

namespace detail {

template <class Type>
inline constexpr std::type_identity<Type> type{};

template <class Layer, class Input>
constexpr auto shape_after() {
    if constexpr (requires { typename Layer::output_shape; })
        return type<typename Layer::output_shape>;
    else if constexpr (requires { requires Layer::keeps_shape; })
        return type<Input>;
    else
        return type<shape<Layer::outputs>>;
}

/// Looking up `operator+` completes the template arguments of its operands, which would set a mistake off in
/// the depths of the fold. It does not look at those of an enclosing class.
template <class Mistake>
struct noted {
    struct note : std::type_identity<Mistake> {};
};

/// A signal as an entry reads it.
template <std::size_t Number, class Shape>
struct seen_as {
    static constexpr std::size_t number = Number;
    using shape = Shape;
};

/// The graph so far. The next entry reads signal `Top`, which is `Shared` if another branch reads it too.
template <class T, class Graph, class Top = seen_as<0, typename Graph::input_shape>, bool Shared = true,
          class Noted = noted<void>::note>
struct stack;

template <class T, class Input, class... Nodes, class Top, bool Shared, class Noted>
struct stack<T, graph<Input, Nodes...>, Top, Shared, Noted> {
    using scalar = T;
    using flat = graph<Input, Nodes...>;
    using mistake = typename Noted::type;
    using top = Top;
    static constexpr std::size_t depth = sizeof...(Nodes);
    static constexpr bool shared = Shared;

    template <std::size_t Number>
    using signal = seen_as<Number, type_at<Number, Input, typename Nodes::output_shape...>>;

    template <class Signal, bool StillShared = true>
    using branch_from = stack<T, flat, Signal, StillShared, Noted>;

    template <class Found>
    using noting = stack<T, flat, Top, Shared, typename noted<first_mistake_of<mistake, Found>>::note>;

    template <class Layer, class Shape, std::size_t... From>
    using with_node = stack<T, graph<Input, Nodes..., node<Layer, Shape, From...>>, seen_as<depth + 1, Shape>,
                            false, Noted>;

    template <class Activation, class From>
    using with_identity =
        with_node<identity_layer<T, typename From::shape, Activation>, typename From::shape, From::number>;
};

template <class Stack, class... Entries>
using stacked = decltype((Stack{} + ... + type<Entries>));

template <class Stack, class Found, class From>
using passed_over = typename Stack::template noting<Found>::template with_identity<linear, From>;

template <class Stack, class Layer, class First, class... Others>
auto put_layer() {
    using given = typename First::shape;
    if constexpr (!std::is_void_v<lacking_member<Layer>>) {
        return passed_over<Stack, layer_lacks<lacking_member<Layer>, Layer>, First>{};
    } else {
        using made = typename decltype(shape_after<Layer, given>())::type;
        if constexpr (Layer::inputs != given::size)
            return passed_over<Stack, layer_does_not_fit<shape<Layer::inputs>, given, Layer>, First>{};
        else if constexpr (Layer::outputs != made::size)
            return passed_over<Stack, wrong_output_shape<made, expected_count<Layer::outputs>, Layer>,
                               First>{};
        else
            return typename Stack::template with_node<Layer, made, First::number, Others::number...>{};
    }
}

/// An entry may name its own `mistake` for the shapes that it is given, and what it is once that is `mended`.
template <class Entry, class... Shapes>
concept mistaken = !std::is_void_v<typename Entry::template mistake<Shapes...>>;

template <class Stack, class Entry, class... From, class First = type_at<0, From...>>
auto put_entry(std::type_identity<Entry>, From...) {
    using T = typename Stack::scalar;
    if constexpr (mistaken<Entry, typename From::shape...>) {
        using found = typename Entry::template mistake<typename From::shape...>;
        if constexpr (requires { typename Entry::mended; })
            return put_entry<typename Stack::template noting<found>>(type<typename Entry::mended>, From{}...);
        else
            return passed_over<Stack, found, First>{};
    } else if constexpr (takes_shapes<Entry, T, typename From::shape...>) {
        return put_layer<Stack, typename Entry::template layer<T, typename From::shape...>, From...>();
    } else if constexpr (takes_width<Entry, T, typename From::shape...>) {
        return put_layer<Stack, typename Entry::template layer<T, From::shape::size...>, From...>();
    } else if constexpr (activation<Entry>) {
        return typename Stack::template with_identity<activation_on<Entry, typename First::shape>, First>{};
    } else {
        return passed_over<Stack, unknown_entry<Entry>, First>{};
    }
}

template <class Stack, class Entry, class... Shapes, class... From>
auto put_entry(std::type_identity<reshaping<Entry, Shapes...>>, From...) {
    return put_entry<Stack>(type<Entry>, seen_as<From::number, Shapes>{}...);
}

template <class Stack, class Entry, class... From>
using with_entry = decltype(put_entry<Stack>(type<Entry>, From{}...));

/// The layer on top has no activation yet, can be given one, and nothing else reads its z.
template <class Layer, class Activation>
concept takes_activation = std::is_same_v<typename Layer::activation, linear> && !derived_layer<Layer> &&
                           requires { typename Layer::template with_activation<Activation>; };

template <class Stack, class Activation>
concept can_fuse = !Stack::shared &&
                   takes_activation<typename Stack::flat::template layer_type<Stack::depth - 1>, Activation>;

template <class Activation, class Layer, class Shape, std::size_t... From>
node<typename Layer::template with_activation<Activation>, Shape, From...>
    activated(node<Layer, Shape, From...>);

template <class Stack, class Activation, class Graph = typename Stack::flat, std::size_t... Earlier>
stack<typename Stack::scalar,
      graph<typename Graph::input_shape, typename Graph::template node_type<Earlier>...,
            decltype(activated<Activation>(typename Graph::template node_type<sizeof...(Earlier)>{}))>,
      typename Stack::top, false, typename noted<typename Stack::mistake>::note>
    fuse(std::index_sequence<Earlier...>);

template <class Stack>
concept a_stack = requires { typename Stack::flat; };

template <a_stack Stack, class Entry>
auto operator+(Stack, std::type_identity<Entry>) {
    if constexpr (activation<Entry> && can_fuse<Stack, Entry>)
        return decltype(fuse<Stack, activation_on<Entry, typename Stack::top::shape>>(
            std::make_index_sequence<Stack::depth - 1>{})){};
    else
        return with_entry<Stack, Entry, typename Stack::top>{};
}

template <a_stack Stack, std::size_t... Sizes, class Top = typename Stack::top>
auto operator+(Stack, std::type_identity<reshape<Sizes...>>) {
    if constexpr (input<Sizes...>::width == Top::shape::size)
        return typename Stack::template branch_from<seen_as<Top::number, shape<Sizes...>>, Stack::shared>{};
    else
        return typename Stack::template noting<cannot_reshape<typename Top::shape, reshape<Sizes...>>>{};
}

template <a_stack Stack>
auto operator+(Stack before, std::type_identity<flatten>) {
    return before + type<reshape<Stack::top::shape::size>>;
}

template <a_stack Stack, class... Entries>
auto operator+(Stack, std::type_identity<sequence<Entries...>>) {
    return stacked<Stack, Entries...>{};
}

template <a_stack Stack, class Entry, std::size_t... Back>
auto operator+(Stack, std::type_identity<reading<Entry, Back...>>) {
    return with_entry<Stack, Entry, typename Stack::template signal<Stack::depth + 1 - Back>...>{};
}

template <class Stack, class Join, class Fork, class... Branches>
struct joined : std::type_identity<Stack> {};

template <class Stack, class Join, class Fork, class Next, class... Others>
struct joined<Stack, Join, Fork, Next, Others...> {
    using branch = stacked<typename Stack::template branch_from<Fork>, Next>;
    using type = typename joined<with_entry<branch, Join, typename Stack::top, typename branch::top>, Join,
                                 Fork, Others...>::type;
};

template <a_stack Stack, class Join, class First, class Second, class... Others>
auto operator+(Stack, std::type_identity<branches<Join, First, Second, Others...>>) {
    using first = stacked<typename Stack::template branch_from<typename Stack::top>, First>;
    return typename joined<first, Join, typename Stack::top, Second, Others...>::type{};
}

/// The `flat` graph of a description, and its first `mistake` or `void`.
template <class T, class Input, class... Entries>
auto flattened() {
    constexpr bool supported = std::is_same_v<T, float> || std::is_same_v<T, double>;
    constexpr bool has_input = requires { requires Input::width > 0; };
    using empty = stack<std::conditional_t<supported, T, float>,
                        graph<typename std::conditional_t<has_input, Input, input<1>>::input_shape>>;
    using found = first_mistake_of<unless<supported, unsupported_scalar<T>>,
                                   unless<has_input, network_has_no_input<Input>>>;
    using whole = stacked<typename empty::template noting<found>, Entries...>;
    if constexpr (whole::depth == 0)
        return passed_over<whole, network_has_no_layers<Input>, typename whole::top>{};
    else
        return whole{};
}

} // namespace detail

} // namespace foregone
