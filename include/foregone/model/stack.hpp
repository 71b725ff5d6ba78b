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
template <class Join, class First, class... Others>
struct branches {};

/// The flat form, which importers write: `Entry` reads the signals that lie `Back` layers behind it, where 1
/// is the one just before. Distances, unlike positions, stay right when training puts scaling in front.
template <class Entry, std::size_t... Back>
struct reading {};

/// An entry becomes a layer once it is told the scalar type and what it reads, so that each size is written
/// once. It takes either the `shape`s of its inputs, or just a width.
template <class Entry, class T, class... Shapes>
concept takes_shapes = requires { typename Entry::template layer<T, Shapes...>; };

template <class Entry, class T, class... Shapes>
concept takes_width = requires { typename Entry::template layer<T, Shapes::size...>; };

namespace detail {

template <class Type>
inline constexpr std::type_identity<Type> type{};

template <class Layer, class Input, class... Others>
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

/// The graph so far. The next entry reads signal `Top`, which is `Shared` if another branch reads it too.
template <class T, class Graph, std::size_t Top = 0, bool Shared = true, class Noted = noted<void>::note>
struct stack;

template <class T, class Input, class... Nodes, std::size_t Top, bool Shared, class Noted>
struct stack<T, graph<Input, Nodes...>, Top, Shared, Noted> {
    using scalar = T;
    using flat = graph<Input, Nodes...>;
    using mistake = typename Noted::type;
    static constexpr std::size_t top = Top, depth = sizeof...(Nodes);
    static constexpr bool shared = Shared;

    template <std::size_t Signal>
    using shape_of = type_at<Signal, Input, typename Nodes::output_shape...>;

    template <std::size_t Signal>
    using branch_from = stack<T, flat, Signal, true, Noted>;

    template <class Found>
    using noting = stack<T, flat, Top, Shared, typename noted<first_mistake_of<mistake, Found>>::note>;

    template <class Layer, std::size_t... From>
    using with_layer =
        stack<T,
              graph<Input, Nodes...,
                    node<Layer, typename decltype(shape_after<Layer, shape_of<From>...>())::type, From...>>,
              depth + 1, false, Noted>;

    template <class Activation, std::size_t From>
    using with_identity = with_layer<identity_layer<T, shape_of<From>, Activation>, From>;
};

template <class Stack, class... Entries>
using stacked = decltype((Stack{} + ... + type<Entries>));

template <class Stack, class Found, std::size_t From>
using passed_over = typename Stack::template noting<Found>::template with_identity<linear, From>;

template <class Stack, class Layer, std::size_t... From>
auto put_layer() {
    constexpr std::size_t first = vector{From...}[0];
    using given = typename Stack::template shape_of<first>;
    if constexpr (!std::is_void_v<lacking_member<Layer>>)
        return passed_over<Stack, layer_lacks<lacking_member<Layer>, Layer>, first>{};
    else if constexpr (Layer::inputs != given::size)
        return passed_over<Stack, layer_does_not_fit<shape<Layer::inputs>, given, Layer>, first>{};
    else
        return typename Stack::template with_layer<Layer, From...>{};
}

/// An entry may name its own `mistake` for the shapes that it is given, and what it is once that is `mended`.
template <class Entry, class... Shapes>
concept mistaken = !std::is_void_v<typename Entry::template mistake<Shapes...>>;

template <class Stack, class Entry, std::size_t... From, class... Shapes>
auto put_entry(Shapes...) {
    using T = typename Stack::scalar;
    constexpr std::size_t first = vector{From...}[0];
    if constexpr (mistaken<Entry, Shapes...>) {
        using found = typename Entry::template mistake<Shapes...>;
        if constexpr (requires { typename Entry::mended; })
            return put_entry<typename Stack::template noting<found>, typename Entry::mended, From...>(
                Shapes{}...);
        else
            return passed_over<Stack, found, first>{};
    } else if constexpr (takes_shapes<Entry, T, Shapes...>) {
        return put_layer<Stack, typename Entry::template layer<T, Shapes...>, From...>();
    } else if constexpr (takes_width<Entry, T, Shapes...>) {
        return put_layer<Stack, typename Entry::template layer<T, Shapes::size...>, From...>();
    } else if constexpr (activation<Entry>) {
        return typename Stack::template with_identity<Entry, first>{};
    } else {
        return passed_over<Stack, not_a_layer<Entry>, first>{};
    }
}

template <class Stack, class Entry, std::size_t... From>
using with_entry = decltype(put_entry<Stack, Entry, From...>(typename Stack::template shape_of<From>{}...));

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
      Stack::top, false, typename noted<typename Stack::mistake>::note>
    fuse(std::index_sequence<Earlier...>);

template <class Stack>
concept a_stack = requires { typename Stack::flat; };

template <a_stack Stack, class Entry>
auto operator+(Stack, std::type_identity<Entry>) {
    if constexpr (activation<Entry> && can_fuse<Stack, Entry>)
        return decltype(fuse<Stack, Entry>(std::make_index_sequence<Stack::depth - 1>{})){};
    else
        return with_entry<Stack, Entry, Stack::top>{};
}

template <a_stack Stack, class... Entries>
auto operator+(Stack, std::type_identity<sequence<Entries...>>) {
    return stacked<Stack, Entries...>{};
}

template <a_stack Stack, class Entry, std::size_t... Back>
auto operator+(Stack, std::type_identity<reading<Entry, Back...>>) {
    return with_entry<Stack, Entry, (Stack::depth + 1 - Back)...>{};
}

template <class Stack, class Join, std::size_t Fork, class... Branches>
struct joined : std::type_identity<Stack> {};

template <class Stack, class Join, std::size_t Fork, class Next, class... Others>
struct joined<Stack, Join, Fork, Next, Others...> {
    using branch = stacked<typename Stack::template branch_from<Fork>, Next>;
    using type =
        typename joined<with_entry<branch, Join, Stack::top, branch::top>, Join, Fork, Others...>::type;
};

template <a_stack Stack, class Join, class First, class... Others>
auto operator+(Stack, std::type_identity<branches<Join, First, Others...>>) {
    using first = stacked<typename Stack::template branch_from<Stack::top>, First>;
    return typename joined<first, Join, Stack::top, Others...>::type{};
}

/// The `flat` graph of a description, and its first `mistake` or `void`.
template <class T, class Input, class... Entries>
auto flatten() {
    constexpr bool supported = std::is_same_v<T, float> || std::is_same_v<T, double>;
    constexpr bool has_input = requires { requires Input::width > 0; };
    using empty = stack<std::conditional_t<supported, T, float>,
                        graph<typename std::conditional_t<has_input, Input, input<1>>::input_shape>>;
    using found = first_mistake_of<unless<supported, unsupported_scalar<T>>,
                                   unless<has_input, network_has_no_input<Input>>>;
    using whole = stacked<typename empty::template noting<found>, Entries...>;
    if constexpr (whole::depth == 0)
        return passed_over<whole, network_has_no_layers<Input>, 0>{};
    else
        return whole{};
}

} // namespace detail

} // namespace foregone
