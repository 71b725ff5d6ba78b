#pragma once

/// Puts fixed layers in front of a model that was trained on their outputs elsewhere.

#include <foregone/model/front.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(not_a_front,
                 "give with_front an input, and then only fixed layers such as mfcc, features or filters");
FOREGONE_MISTAKE(front_does_not_fit, "these layers must give as many numbers as the model takes");
FOREGONE_MISTAKE(cannot_take_front, "with_front takes a float model, or an int8 one that has no front yet");

namespace detail {

/// Unlike a `reshape`, it is a signal of its own, which any layer of an imported graph can read.
template <class Shape>
struct copy_as {
    static constexpr bool fixed = true;

    template <class T, class>
    using layer = identity_layer<T, Shape, linear>;
};

/// The `error` for a front that cannot be joined to a model.
template <class Model, class Input, class... Entries>
constexpr auto joining_mistake() {
    using front = basic_network<typename Model::scalar, Input, Entries...>;
    if constexpr (sizeof...(Entries) == 0 || !(fixed_entry<Entries> && ...))
        return error<not_a_front<Entries...>>;
    else if constexpr (!front::well_formed || ill_formed<Model>)
        return error<refused>;
    else
        return error<unless<front::outputs == Model::inputs,
                            front_does_not_fit<expected_count<Model::inputs>, given_count<front::outputs>>>>;
}

template <class Input, class... Fixed, class T, class Own, class... Entries>
auto network_behind(const basic_network<T, Own, Entries...>& /*model*/) {
    using front = typename basic_network<T, Input, Fixed...>::graph;
    using wanted = typename Own::input_shape;
    if constexpr (std::is_same_v<typename front::template signal_shape<front::depth>, wanted>)
        return type<basic_network<T, Input, Fixed..., Entries...>>;
    else
        return type<basic_network<T, Input, Fixed..., copy_as<wanted>, Entries...>>;
}

/// The outputs keep their names, but the inputs are others now.
template <class Source, class Model>
constexpr auto with_output_names_of(const Source& source, const Model& model) {
    if constexpr (stores_names<Source>) {
        auto result = with_names_of(source, model);
        result.names.inputs = {};
        return result;
    } else if constexpr (has_names<Source>) {
        return named_as<model_names{{}, Source::names.outputs}, Source::classes>(model);
    } else {
        return model;
    }
}

} // namespace detail

/// `with_front<input<16000>, mfcc<16000>>(model)` is a model of the same kind that takes the samples.
template <class Input, class... Entries, float_network Model>
[[nodiscard]] constexpr auto with_front(const Model& model) {
    if constexpr (constexpr auto mistake = detail::joining_mistake<Model, Input, Entries...>();
                  a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else {
        typename decltype(detail::network_behind<Input, Entries...>(model))::type whole;
        constexpr std::size_t added = decltype(whole)::depth - Model::depth;
        detail::for_each_index<Model::depth>(
            [&](auto index) { whole.template layer<added + index>() = model.template layer<index>(); });
        return detail::with_output_names_of(model, whole);
    }
}

template <class Input, class... Entries, class Model>
[[nodiscard]] constexpr refused with_front(const Model& /*model*/) {
    return refuse(error<std::conditional_t<any_refused<Model>, refused, cannot_take_front<Model>>>);
}

} // namespace foregone
