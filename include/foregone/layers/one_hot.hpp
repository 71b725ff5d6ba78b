#pragma once

/// Inputs that are categories. A category's number says nothing about it, so each gets an input of its own,
/// which is 1 for that category and 0 for the others.

#include <foregone/graph/shape.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/categories.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/front.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

/// For each input, how many categories it has.
template <std::size_t Inputs>
struct category_counts {
    std::uint16_t of[Inputs]{};
    std::size_t outputs = Inputs;

    constexpr explicit category_counts(const auto& list) {
        for (std::size_t k = 0; k < list.size(); ++k) outputs += of[list.inputs[k]]++ > 0 ? 1U : 0U;
    }
};

/// For each output, its input and its category, or -1.
template <std::size_t Outputs>
struct indicator_sources {
    std::uint16_t inputs[Outputs]{};
    std::int16_t categories[Outputs]{};

    constexpr explicit indicator_sources(const auto& counts) {
        for (std::size_t u = 0, i = 0; u < Outputs; ++i)
            for (int k = counts.of[i] == 0 ? -1 : 0; k < counts.of[i]; ++k, ++u) {
                inputs[u] = static_cast<std::uint16_t>(i);
                categories[u] = static_cast<std::int16_t>(k);
            }
    }
};

} // namespace detail

/// The other inputs pass through in their order. A value that is no category's number makes NaN of its
/// indicators, and so of the model's outputs.
template <class T, std::size_t Inputs, auto Categories>
struct one_hot_layer {
private:
    static constexpr detail::category_counts<Inputs> counts{Categories};
    static constexpr detail::indicator_sources<counts.outputs> sources{counts};

public:
    using self = one_hot_layer;
    using scalar = T;
    using activation = linear;

    static constexpr char name[] = "one_hot";
    static constexpr auto categories = Categories;
    static constexpr bool numbered = false;
    static constexpr std::size_t inputs = Inputs, outputs = counts.outputs;
    static constexpr std::size_t multiply_accumulates = 0;

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) expand(+x[r].cells, +z[r].cells, math::not_a_number<T>);
    }

    using form = forms::indicators;
    static constexpr std::size_t terms = 1;
    static constexpr std::size_t source(std::size_t output, std::size_t /*term*/) {
        return sources.inputs[output];
    }
    static constexpr int category(std::size_t output) { return sources.categories[output]; }
    static constexpr std::size_t count_at(std::size_t input) { return counts.of[input]; }

    /// For numbers of any type.
    template <class Value>
    static constexpr void expand(const Value* x, Value* z, Value unknown) {
        for (std::size_t i = 0; i < Inputs; ++i) {
            const int count = counts.of[i], number = count == 0 ? 0 : number_in(x[i], count);
            if (count == 0) *z++ = x[i];
            for (int k = 0; k < count; ++k) *z++ = number < 0 ? unknown : k == number ? Value{1} : Value{0};
        }
    }

    static constexpr std::size_t first_unknown(const auto* x) {
        for (std::size_t i = 0; i < Inputs; ++i)
            if (counts.of[i] > 0 && number_in(x[i], counts.of[i]) < 0) return i + 1;
        return 0;
    }

private:
    /// The whole number below `count` that a value is, or -1.
    template <class Value>
    static constexpr int number_in(Value value, int count) {
        if constexpr (std::is_integral_v<Value>) {
            return std::cmp_greater_equal(+value, 0) && std::cmp_less(+value, count)
                       ? static_cast<int>(+value)
                       : -1;
        } else {
            if (!math::is_finite(value) || value < 0 || value >= static_cast<Value>(count)) return -1;
            const auto number = static_cast<int>(value);
            return static_cast<Value>(number) == value ? number : -1;
        }
    }
};

FOREGONE_MISTAKE(not_categories, "give one_hot a list like fg::categories{0, \"low\", \"high\"} for inputs "
                                 "that count from 0, with up to 256 names in all");
FOREGONE_MISTAKE(no_such_category, "this input has no category of this name; inputs count from 0");

namespace detail {

template <auto... Lists>
inline constexpr category_table all_categories = joined_categories(Lists...);

/// None, unless all are lists and fit into one.
template <auto... Lists>
constexpr auto merged_categories() {
    if constexpr (!all_true<category_set<decltype(Lists)>...>)
        return no_categories{}; // NOLINT(bugprone-branch-clone): the next condition needs this one
    else if constexpr (all_categories<Lists...>.size() < sum_of<0, Lists.size()...>())
        return no_categories{};
    else
        return fitted_categories<all_categories<Lists...>>();
}

} // namespace detail

template <auto Categories>
struct basic_one_hot {
    static constexpr bool fixed = true;

    template <class Shape>
    using mistake = unless<(Categories.size() > 0 && Categories.first_of(Shape::size) == Categories.size()),
                           not_categories<Shape>>;

    template <class T, std::size_t Inputs>
    using layer = one_hot_layer<T, Inputs, Categories>;
};

/// `one_hot<categories{0, "H", "L", "M"}>`, with a list for each input that is text. It comes first after the
/// `input`. Lists that say the same give the same type.
template <auto... Lists>
using one_hot = basic_one_hot<detail::merged_categories<Lists...>()>;

template <auto Categories>
struct detail::one_hot_for : std::type_identity<one_hot<Categories>> {};

/// What to pass to a model for a category of one of its inputs. For any other name it is -1, which the model
/// refuses.
template <class Model>
[[nodiscard]] constexpr typename Model::input_type category(const Model& /*model*/, std::size_t input,
                                                            std::string_view name) {
    return static_cast<typename Model::input_type>(categories_of<Model>.find(input, name));
}

template <fixed_string Name>
struct category_name;

/// The same, checked by the compiler: `model({category<model, 0, "M">(), 298.1F})`.
template <const auto& Model, std::size_t Input, fixed_string Name>
[[nodiscard]] constexpr auto category() {
    using model = std::remove_cvref_t<decltype(Model)>;
    if constexpr (any_refused<model>)
        return refused{};
    else if constexpr (constexpr int number = categories_of<model>.find(Input, Name.data()); number < 0)
        return refuse(error<no_such_category<category_name<Name>>>);
    else
        return static_cast<typename model::input_type>(number);
}

} // namespace foregone
