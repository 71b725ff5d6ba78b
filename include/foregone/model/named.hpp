#pragma once

/// Models that carry their names. Each wrapper derives from the model, so it works wherever that does, and
/// the same two serve float, int8 and integer-only models.
///
///     named<Model>                        learns them at run time, and stores their fingerprints
///     named<Model, Classes>               stores the classes' text too
///     with_names<Model, names, classes>   has them in its type, so they take no flash unless printed

#include <foregone/math/vector.hpp>
#include <foregone/model/names.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

/// Only an integer-only model can tell which class its scaled outputs stand for.
template <class Outputs, class Model>
concept integer_outputs_of =
    requires(const Model& model, const Outputs& outputs) { model.class_in(outputs); };

} // namespace detail

template <class Model, class Classes = no_classes>
struct named;

template <class Model>
struct named<Model> : Model {
    static constexpr std::size_t weight_bytes = Model::weight_bytes + sizeof(model_names);

    model_names names{};

    using Model::Model;
    constexpr named() : Model{} {}
    constexpr named(const Model& weights) : Model(weights) {}
};

template <class Model, class Classes>
struct named : named<Model> {
    static constexpr std::size_t weight_bytes = named<Model>::weight_bytes + sizeof(Classes);

    Classes classes{};

    using named<Model>::named;

    template <std::floating_point T, std::size_t Outputs>
    [[nodiscard]] constexpr auto class_name(const vector<T, Outputs>& outputs) const {
        return foregone::class_name(classes, outputs);
    }

    template <detail::integer_outputs_of<Model> Outputs>
    [[nodiscard]] constexpr auto class_name(const Outputs& outputs) const {
        return detail::name_among<Outputs>(classes, this->class_in(outputs));
    }
};

FOREGONE_MISTAKE(other_names,
                 "these two models have other classes or columns, so the weights of one would be "
                 "wrong in the other; keep each in a variable of its own");

template <class Model, model_names Names, auto Classes = no_classes{}>
struct with_names : Model {
    static constexpr model_names names = Names;
    static constexpr auto classes = Classes;

    constexpr with_names() : Model{} {
        if constexpr (requires { &Model::names; }) Model::names = Names;
    }

    /// A `named` base gets the names too, so that they survive a copy of it.
    constexpr explicit with_names(const Model& weights) : Model(weights) {
        if constexpr (requires { &Model::names; }) Model::names = Names;
    }

    using Model::operator=;

    template <class Other, model_names OtherNames, auto OtherClasses>
        requires(!Names.agree_with(OtherNames))
    constexpr with_names& operator=(const with_names<Other, OtherNames, OtherClasses>& /*other*/) {
        refuse(error<other_names<Other>>);
        return *this;
    }

    template <std::floating_point T, std::size_t Outputs>
    [[nodiscard]] static constexpr auto class_name(const vector<T, Outputs>& outputs) {
        return foregone::class_name(classes, outputs);
    }

    template <detail::integer_outputs_of<Model> Outputs>
    [[nodiscard]] constexpr auto class_name(const Outputs& outputs) const {
        return detail::name_among<Outputs>(classes, this->class_in(outputs));
    }

    template <class Inputs>
    [[nodiscard]] constexpr auto operator()(const Inputs& x) const
        requires requires(const Model& model) { model(x); }
    {
        using result = decltype(Model::operator()(x));
        if constexpr (Classes.size() > 0 && requires(result y) { y.cells; })
            return class_scores<result, Classes>{Model::operator()(x)};
        else
            return Model::operator()(x);
    }

    template <class Self = Model, class Row = vector<typename Self::input_type, Self::inputs>>
    [[nodiscard]] constexpr auto operator()(const Row& x, typename Self::workspace& room) const {
        return Model::operator()(x, room);
    }

    /// For a list in braces: `model({a, b, c})`.
    template <std::size_t Count>
    [[nodiscard]] constexpr auto operator()(const typename Model::input_type (&x)[Count]) const {
        return operator()<typename Model::input_type[Count]>(x);
    }
};

template <class Model>
concept has_names = requires(const Model& model) { model.names.inputs; };

/// The names are members of the object, and not of its type.
template <class Model>
concept stores_names = std::is_member_pointer_v<decltype(&Model::names)>;

template <class Model>
constexpr model_names names_of(const Model& model) {
    if constexpr (has_names<Model>)
        return model.names;
    else
        return {};
}

/// The classes that a model has as text.
template <class Model>
constexpr decltype(auto) classes_of(const Model& model) {
    if constexpr (requires { model.classes.size(); })
        return (model.classes);
    else
        return no_classes{};
}

template <class Model>
using classes_type = std::remove_cvref_t<decltype(classes_of(std::declval<const Model&>()))>;

/// Gives a model the names that it lacks, as far as it can store them. They must agree with those it has.
template <class Model, class Classes>
constexpr void learn_names(Model& model, model_names names, const Classes& classes) {
    if constexpr (stores_names<Model>) {
        model.names = model.names.or_else(names);
        if constexpr (spelled_classes<classes_type<Model>> && spelled_classes<Classes>)
            if (fingerprint_of(classes) == model.names.outputs) model.classes.assign(classes);
    }
}

/// The same weights as a bare network, to which any data is matched by position.
template <float_network Model>
[[nodiscard]] constexpr network_of<Model> without_names(const Model& model) {
    return model;
}

namespace detail {

template <class Model, class Source>
constexpr auto named_like() {
    if constexpr (stores_names<Source>)
        return std::type_identity<named<Model, classes_type<Source>>>{};
    else if constexpr (has_names<Source>)
        return std::type_identity<with_names<Model, Source::names, Source::classes>>{};
    else
        return std::type_identity<Model>{};
}

} // namespace detail

/// `Model` with room for the names of a `Source`.
template <class Model, class Source>
using named_like = typename decltype(detail::named_like<Model, Source>())::type;

/// A model that was made from `source`, with the names of that.
template <class Source, class Model>
[[nodiscard]] constexpr named_like<Model, Source> with_names_of(const Source& source, const Model& model) {
    named_like<Model, Source> result(model);
    learn_names(result, names_of(source), classes_of(source));
    return result;
}

/// What a type with the names in it derives from, so that it still converts to the `Model` that was asked
/// for.
template <class Model, class Bare = network_of<Model>>
using named_base = std::conditional_t<std::is_base_of_v<named<Bare>, Model>, named<Bare>, Bare>;

/// A model with names that the compiler knows. If there are none, it stays as it is.
template <model_names Names, auto Classes, class Model>
constexpr auto named_as(const Model& model) {
    if constexpr (Names.known())
        return with_names<Model, Names, Classes>(model);
    else
        return model;
}

} // namespace foregone
