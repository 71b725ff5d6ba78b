#pragma once

/// What kind of arithmetic a layer does. A layer declares its `form` once, and quantising and proving are
/// written for each form, so that neither names a layer.
///
/// Every form describes output u as `terms` values of the inputs, and `source(u, k)` is the input of term k.
/// A layer without `source` is fully connected: term k is input k. The inputs of a join count on from a to b.
/// A layer that slides a window declares its `geometry` (graph/window.hpp), and in its weighted sums a source
/// past its inputs is padding, which is zero.
///
/// A layer that declares an `input_shape` (and a join, a `second_shape`) promises that each term of an output
/// channel reads the same input channel at every position. That lets int8 keep a scale for each channel.

#include <foregone/model/layer.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

namespace forms {

/// z[u] = bias(f) + Σ weight(k, f)·x[source(u, k)], for the filter f = u mod `filters`. Outputs of one filter
/// share its weights. `forward` may add these products in any order, each rounded, and must add no others.
struct weighted_sums {};

/// A weighted sum of one term, z[u] = x[u]·scale + offset, which int8 can do by changing what its codes mean.
/// It also has `scale(u)`, `offset(u)`, and `offset_first` for (x − offset)·scale.
struct scaling : weighted_sums {};

/// z[u] = x[u], which int8 leaves out.
struct identity : weighted_sums {};

/// A weighted sum over a window, in which all terms of a filter have one weight.
struct means : weighted_sums {};

/// z[u] = the largest x[source(u, k)], or NaN if one is.
struct maximum {};

/// z[u] = x[source(u, 0)]·x[source(u, 1)]
struct product {};

/// z[u] = Σ weight(k, f)·clamp(x[u], low(k, f), high(k, f)): a piecewise linear function for each filter.
/// At most one term is not zero, and only its product rounds.
struct clamped_sums {};

/// z[u] = bias(f) + weight(0, f)·(x[u] − mean) / √(variance + `epsilon`), over the `filters` inputs at the
/// position of u. `forward` adds them up for the mean, and then the squares of their distances from it.
struct normalisation {};

/// A `cell` of layers/recurrent_cells.hpp, along a sequence.
struct recurrent {};

/// z[u] = 1 if x[source(u, 0)] is `category(u)` and otherwise 0; or that input itself, if `category(u)` is
/// -1. It is the first layer of a model, and names its `categories`.
struct indicators {};

} // namespace forms

template <class Layer, class Form>
concept has_form = std::derived_from<typename Layer::form, Form> && !derived_layer<Layer>;

/// The weight of a term and the bias of a filter are numbers that convert to `double` exactly.
template <class Layer>
concept weighted_sum_layer =
    has_form<Layer, forms::weighted_sums> && requires(const Layer& self, std::size_t index) {
        Layer::terms + Layer::filters;
        static_cast<double>(self.weight(index, index));
        static_cast<double>(self.bias(index));
    };

template <class Layer>
concept has_sources = requires(std::size_t index) {
    { Layer::source(index, index) } -> std::same_as<std::size_t>;
};

template <class Layer>
concept maximum_layer = has_form<Layer, forms::maximum> && has_sources<Layer> && requires { Layer::terms; };

template <class Layer>
concept windowed_layer = !derived_layer<Layer> && requires { typename Layer::geometry::window; };

template <class Layer>
concept padded_layer = windowed_layer<Layer> && Layer::geometry::window::padded;

} // namespace foregone
