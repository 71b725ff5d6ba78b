#pragma once

/// What a layer is. Only the first concept is required; each of the others adds one ability.
///
/// A layer's functions take arrays of rows, to be read as `x[row][column]`, and the number of rows in use.

#include <foregone/math/random.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/activation.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

template <class L, std::size_t Width>
using rows_for = vector<typename L::scalar, Width> (&)[1];

} // namespace detail

/// A join reads two signals: a of `inputs` numbers, and b of `second_inputs`.
template <class L>
concept join_layer = requires { L::second_inputs; };

template <class L>
concept has_forward =
    requires(const L& self, detail::rows_for<L, L::inputs> x, detail::rows_for<L, L::outputs> z,
             std::size_t rows) { self.forward(x, z, rows); } ||
    requires(const L& self, detail::rows_for<L, L::inputs> a, detail::rows_for<L, L::second_inputs> b,
             detail::rows_for<L, L::outputs> z, std::size_t rows) { self.forward(a, b, z, rows); };

/// A layer computes z from its inputs x, and names the activation that turns z into its outputs a. It may
/// declare an `output_shape`, or that it `keeps_shape`; otherwise its outputs are flat.
template <class L>
concept layer = activation<typename L::activation> && has_forward<L> && requires {
    { +L::multiply_accumulates } -> std::same_as<std::size_t>;
};

/// A class derived from a layer may compute something else. So if the base names itself as `self`, its
/// `form`, `forward_part` and `with_activation` are not believed, until the derived class does so too.
template <class L>
concept derived_layer = requires { requires !std::is_same_v<typename L::self, L>; };

namespace detail {

template <class L>
struct float_original : std::type_identity<L> {};
template <class L>
    requires requires { typename L::float_layer; }
struct float_original<L> : std::type_identity<typename L::float_layer> {};

} // namespace detail

/// The float layer that an int8 layer was made from, or the layer itself.
template <class L>
using float_layer_of = typename detail::float_original<L>::type;

/// All of its numbers are in one matrix, which is all that optimisers and the weights file know of it.
template <class L>
concept has_parameters = requires(const L& self) { self.parameters.rows; };

/// `backward` sets ∂loss/∂x from ∂loss/∂z. Training needs it of every layer behind one that learns.
template <class L>
concept differentiable_layer =
    requires(const L& self, detail::rows_for<L, L::inputs> x, detail::rows_for<L, L::outputs> dz,
             std::size_t rows) { self.backward(x, dz, x, rows); } ||
    requires(const L& self, detail::rows_for<L, L::inputs> a, detail::rows_for<L, L::second_inputs> b,
             detail::rows_for<L, L::outputs> dz, std::size_t rows) { self.backward(a, b, dz, a, b, rows); };

template <class L>
concept has_initialise = requires(L& self, random_source& random) { self.initialise(random); };

/// It adds the rows' ∂loss/∂parameters to a sum.
template <class L>
concept has_add_gradient =
    requires(L& self, detail::rows_for<L, L::inputs> x, detail::rows_for<L, L::outputs> dz,
             std::size_t rows) { self.add_gradient(x, dz, self.parameters, rows); } ||
    requires(L& self, detail::rows_for<L, L::inputs> a, detail::rows_for<L, L::second_inputs> b,
             detail::rows_for<L, L::outputs> dz,
             std::size_t rows) { self.add_gradient(a, b, dz, self.parameters, rows); };

/// A layer that training changes.
template <class L>
concept trainable_layer = layer<L> && has_parameters<L> && has_initialise<L> && has_add_gradient<L>;

/// A layer that remembers. `step` takes one position of a sequence, and moves a `state` on that lives beside
/// the model; `forward` takes all positions from a new state. A flat row is one position.
template <class L>
concept stateful_layer =
    requires(const L& self, typename L::state& memory, vector<typename L::scalar, L::inputs> x,
             vector<typename L::scalar, L::outputs> z) { self.step(memory, x, z); };

/// `forward_part(x, z, first, last)` sets only those outputs of one row, with the bits of `forward`. It lets
/// the compiler run a layer that is too large for one constant expression.
template <class L>
concept divisible_layer =
    !derived_layer<L> &&
    requires(const L& self, vector<typename L::scalar, L::inputs> x, vector<typename L::scalar, L::outputs> z,
             std::size_t index) { self.forward_part(x, z, index, index); };

/// A layer that works out several outputs together says how many. `first` and `last` are multiples of that.
template <class L>
inline constexpr std::size_t outputs_per_part = 1;
template <class L>
    requires requires { L::outputs_per_part; }
inline constexpr std::size_t outputs_per_part<L> = L::outputs_per_part;

/// A layer whose `forward` converts integer inputs as it reads them, which saves a copy of them all.
template <class L>
concept integer_reading_layer = !derived_layer<L> && requires { requires L::takes_integers; };

/// A layer that acts at random while an optimiser runs. `perturb` multiplies each cell of a row by a factor
/// that it draws, so the same draws take the gradient back.
template <class L>
concept noisy_layer =
    requires(vector<typename L::scalar, L::outputs> z, random_source& random) { L::perturb(z, random); };

/// A layer that does the same at each position, and sees no other. Its `forward_part` can then run the first
/// position on its own, which is how a sequence goes through it a step at a time.
template <class L>
concept positionwise_layer = !derived_layer<L> && requires { requires L::positionwise; };

/// A layer that cuts a sequence into frames of `frame_length` positions, `frame_hop` apart, and makes one
/// position of each. `forward_frame(x, z)` takes pointers to the cells of one.
template <class L>
concept framing_layer = requires { L::frame_length + L::frame_hop; };

/// A layer whose `parameters` are a row of weights for each input, and then the bias.
template <class L>
concept dense_like = layer<L> && requires(const L& self) { self.inputs_by_units(); };

/// Scaling, joins and activations on their own say that they are not `numbered`, so that `written_layer` and
/// `frozen` count the layers that a user thinks of as such.
template <class L>
concept numbered_layer = !requires { requires !L::numbered; };

/// Stands in for the `parameters` of a layer that has none.
struct no_parameters {
    static constexpr std::size_t row_count = 0, column_count = 0;
};

template <class L>
struct parameters_type : std::type_identity<no_parameters> {};
template <has_parameters L>
struct parameters_type<L> : std::type_identity<decltype(L::parameters)> {};

template <class L>
using parameters_of = typename parameters_type<L>::type;

template <class L>
inline constexpr std::size_t parameters_in = parameters_of<L>::row_count * parameters_of<L>::column_count;

} // namespace foregone
