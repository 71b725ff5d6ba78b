#pragma once

/// Reading a layer's form: which inputs each output has as its terms, and with which weights.

#include <foregone/model/forms.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/relax/relaxation.hpp>
#include <foregone/prove/rounding.hpp>
#include <foregone/prove/rules.hpp>

#include <cstddef>

namespace foregone::proving {

/// The `scalar` that a layer's weighted sums are rounded to, and their weights in `double`.
template <class Layer>
struct sums_of {
    using layout = Layer; ///< the layer that says where the terms are
    using scalar = typename Layer::scalar;
    static constexpr std::size_t terms = Layer::terms, filters = Layer::filters;

    static constexpr double weight(const Layer& layer, std::size_t term, std::size_t filter) {
        return static_cast<double>(layer.weight(term, filter));
    }
    static constexpr double bias(const Layer& layer, std::size_t filter) {
        return static_cast<double>(layer.bias(filter));
    }
};

template <class Layer>
concept has_layer_rule = requires { sizeof(layer_rule<Layer>); };

template <has_layer_rule Layer>
struct sums_of<Layer> {
    using scalar = typename Layer::scalar;
    static constexpr std::size_t terms = Layer::inputs, filters = Layer::outputs;

    static constexpr double weight(const Layer& layer, std::size_t input, std::size_t unit) {
        return static_cast<double>(layer_rule<Layer>::weight(layer, input, unit));
    }
    static constexpr double bias(const Layer& layer, std::size_t unit) {
        return static_cast<double>(layer_rule<Layer>::bias(layer, unit));
    }
};

/// What relaxations have in common whose outputs each read a few inputs.
template <class Layer, std::size_t Terms = Layer::terms>
struct sparse_relaxation {
    static constexpr connectivity connects = connectivity::sparse;
    static constexpr std::size_t inputs = Layer::inputs, outputs = Layer::outputs, terms = Terms;

    /// If every term read one input, `substitute` would add them all into one coefficient. This is how many
    /// times longer that sum is than those which `own_slack` pays for.
    static constexpr double longest_sum_ratio = 1 + static_cast<double>(outputs * terms) / most_values;

    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        if constexpr (has_sources<Layer>)
            return Layer::source(output, term);
        else if constexpr (requires { requires has_sources<typename Layer::float_layer>; })
            return Layer::float_layer::source(output, term);
        else
            return term;
    }

    /// About how many inputs lie behind `span` neighbouring outputs. It goes by the middle one, and is used
    /// only to estimate costs.
    static constexpr std::size_t receptive_field(std::size_t span) {
        const std::size_t first = source(outputs / 2, 0) % inputs;
        const std::size_t last = source(outputs / 2, terms - 1) % inputs;
        return larger(first, last) - smaller(first, last) + 1 + (span - 1) * inputs / outputs;
    }
};

} // namespace foregone::proving
