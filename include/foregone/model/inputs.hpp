#pragma once

/// What a model can be called with.

#include <foregone/kernels/lanes.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

/// The length that a type states, or zero. It asks the type instead of naming `std::array` and `std::span`,
/// whose headers would double the cost of including a model.
template <class Values>
constexpr std::size_t stated_length() {
    if constexpr (std::is_array_v<Values>)
        return std::extent_v<Values>;
    else if constexpr (requires { std::tuple_size<Values>::value; }) // NOLINT(modernize-type-traits)
        return std::tuple_size<Values>::value; // NOLINT(modernize-type-traits): _v fails hard
    else if constexpr (requires { Values::extent; })
        return Values::extent == static_cast<std::size_t>(-1) ? 0 : Values::extent;
    else
        return 0;
}

/// A row may have a rule of its own, as a `sound` has for its sample rate.
template <class Row, class Model>
struct row_mistake : std::type_identity<void> {};
template <class Row, class Model>
    requires requires { typename Row::template mistake_for<Model>; }
struct row_mistake<Row, Model> : std::type_identity<typename Row::template mistake_for<Model>> {};

} // namespace detail

template <class Values>
inline constexpr std::size_t length_of = detail::stated_length<Values>();

template <class Values>
using element_of = std::remove_cvref_t<decltype(std::declval<const Values&>()[0])>;

/// Contiguous numbers whose count is part of their type: a `vector`, C array, `std::array` or fixed-size
/// `std::span`. A pointer is let in too, to be told what to do.
template <class Values>
concept fixed_row =
    (length_of<Values> > 0 || std::is_pointer_v<Values>) && std::is_arithmetic_v<element_of<Values>>;

/// A `fixed_row` of `T` that holds its numbers and nothing else, so that an array of them is one run of `T`.
template <class Values, class T>
concept packed_row =
    fixed_row<Values> && std::is_same_v<element_of<Values>, T> &&
    sizeof(Values) == length_of<Values> * sizeof(T) && !requires { typename Values::element_type; };

FOREGONE_MISTAKE(wrong_number_of_inputs, "give the model exactly as many inputs as its input<N> says");
FOREGONE_MISTAKE(pointer_has_no_length, "a pointer does not say how many numbers it has; pass the array, or "
                                        "std::span<const T, N>(pointer, N)");
FOREGONE_MISTAKE(inputs_not_flat, "a model takes one flat row of any shape, so declare x[4 * 3] for x[4][3]; "
                                  "a batch is a matrix, or goes to infer");
FOREGONE_MISTAKE(wrong_number_of_outputs, "each row of results must be as long as the last layer is wide");

/// The call operators of every kind of model. `Model` derives from this, and supplies `run(x, y)` for
/// one row of `Inputs` numbers of any type. A list in braces is taken as `Listed`.
///
/// The model's `Data` is inherited through it, so that this is no empty base: g++ would copy a constant that
/// has one with an instruction for every weight.
template <class Model, class Data, class Listed, std::size_t Inputs, class Result>
struct callable : Data {
    using input_type = Listed;

    /// The outputs for one row of inputs.
    template <fixed_row Row>
    [[nodiscard]] FOREGONE_FLATTEN constexpr Result operator()(const Row& x) const {
        Result y; // g++ would copy a few floats at each inlined `return`, so it is filled in place.
        if constexpr (takes<Row>())
            static_cast<const Model&>(*this).run(&x[0], y);
        else
            y = {};
        return y;
    }

    /// `model({a, b, c})`
    template <std::size_t Count>
    [[nodiscard]] constexpr Result operator()(const Listed (&x)[Count]) const {
        return operator()<Listed[Count]>(x);
    }

    /// The outputs for a batch, one example in each row.
    template <class Value, std::size_t Rows, std::size_t Columns>
    [[nodiscard]] constexpr matrix<typename Result::value_type, Rows, Result::extent>
    operator()(const matrix<Value, Rows, Columns>& x) const {
        matrix<typename Result::value_type, Rows, Result::extent> y;
        if constexpr (!takes<vector<Value, Columns>>())
            y = {};
        else if constexpr (requires(const Model& model) { model.infer(x.rows, y.rows, Rows); })
            static_cast<const Model&>(*this).infer(x.rows, y.rows, Rows);
        else
            for (std::size_t r = 0; r < Rows; ++r) y.rows[r] = (*this)(x.rows[r]);
        return y;
    }

    template <class Nested>
        requires(std::rank_v<Nested> > 1)
    constexpr Result operator()(const Nested& /*x*/) const {
        refuse(error<unless<ill_formed<Model>, inputs_not_flat<Nested>>>);
        return {};
    }

    /// A model that does not take numbers of every type hides this with its own.
    template <class Value>
    using value_mistake = void;

protected:
    /// Reports a row that does not fit, unless the model itself has been reported as wrong.
    template <fixed_row Row>
    static constexpr bool takes() {
        using mistake = first_mistake_of<
            unless<!ill_formed<Model>, refused>, unless<!std::is_pointer_v<Row>, pointer_has_no_length<Row>>,
            typename detail::row_mistake<Row, Model>::type,
            unless<length_of<Row> == Inputs,
                   wrong_number_of_inputs<expected_count<Inputs>, given_count<length_of<Row>>>>,
            typename Model::template value_mistake<element_of<Row>>>;
        if constexpr (!std::is_void_v<mistake>) refuse(error<mistake>);
        return std::is_void_v<mistake>;
    }
};

} // namespace foregone
