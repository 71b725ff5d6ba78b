#pragma once

/// Reading the filters of a float layer whose z is a weighted sum, of its inputs or of terms that come from
/// them.

#include <foregone/kernels/int8/convolution.hpp>
#include <foregone/kernels/int8/weights.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/quantize/int8/terms.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// Describes a layer from outside, in place of a `form`. It is then taken to be fully connected.
///
///     template <>
///     struct fg::affine_form<my_layer> {
///         /// The unit's weight for each input, then its bias.
///         static constexpr fg::vector<double, my_layer::inputs + 1> unit(const my_layer&, std::size_t u);
///     };
template <class Layer>
struct affine_form {};

namespace detail {

template <class Layer>
concept has_affine_form = !join_layer<Layer> && requires(const Layer& layer) {
    { affine_form<Layer>::unit(layer, 0) } -> std::same_as<vector<double, Layer::inputs + 1>>;
};

/// `read` gives a filter's weight for each term, then its bias.
template <class Layer>
struct filters_of {
    static constexpr std::size_t terms = Layer::inputs, count = Layer::outputs;
    static constexpr bool fully_connected = true;

    static constexpr vector<double, terms + 1> read(const Layer& layer, std::size_t filter) {
        return affine_form<Layer>::unit(layer, filter);
    }
};

template <has_form<forms::product> Layer>
struct filters_of<Layer> {
    static constexpr std::size_t terms = 1, count = Layer::filters;
    static constexpr bool fully_connected = false;

    static constexpr vector<double, 2> read(const Layer& /*layer*/, std::size_t /*filter*/) { return {1, 0}; }
};

template <class Layer>
concept has_filters = weighted_sum_layer<Layer> || has_form<Layer, forms::clamped_sums> ||
                      has_form<Layer, forms::normalisation>;

template <class Layer>
    requires has_filters<Layer> && (!has_affine_form<Layer>)
struct filters_of<Layer> {
    static constexpr std::size_t terms = Layer::terms, count = Layer::filters;
    static constexpr bool fully_connected =
        !has_sources<Layer> && !join_layer<Layer> && count == Layer::outputs;

    static constexpr vector<double, terms + 1> read(const Layer& layer, std::size_t filter) {
        vector<double, terms + 1> numbers;
        if constexpr (dense_like<Layer> &&
                      fully_connected) { // It spares the evaluator a call for each weight.
            const auto& rows = layer.parameters.rows;
            for (std::size_t k = 0; k < terms; ++k)
                numbers.cells[k] = static_cast<double>(rows[k].cells[filter]);
        } else {
            for (std::size_t k = 0; k < terms; ++k)
                numbers.cells[k] = static_cast<double>(layer.weight(k, filter));
        }
        numbers.cells[terms] = static_cast<double>(layer.bias(filter));
        return numbers;
    }
};

template <class Layer>
auto int8_weights_like() {
    namespace int8 = kernels::int8;
    // clang-format off
    if constexpr (filters_of<Layer>::fully_connected) return int8::dense_weights<Layer::inputs, Layer::outputs>{};
    else if constexpr (has_form<Layer, forms::product>) return product_weights<Layer>{};
    else if constexpr (has_form<Layer, forms::clamped_sums>) return clamped_weights<Layer>{};
    else if constexpr (has_form<Layer, forms::normalisation>) return normalised_weights<Layer>{};
    else if constexpr (has_form<Layer, forms::means>) return int8::mean_weights<typename Layer::geometry, Layer::filters>{};
    else if constexpr (windowed_layer<Layer>) return int8::convolution_weights<typename Layer::geometry>{};
    else return int8::filter_weights<Layer>{};
    // clang-format on
}

template <class Layer>
using int8_weights_for = decltype(int8_weights_like<Layer>());

} // namespace detail

} // namespace foregone
