#pragma once

/// The body of a float layer's function, for each form. `z` stores a value through the layer's activation.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/routines/activations.hpp>
#include <foregone/host/c/sums.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/model/forms.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::host::c99 {

template <class Layer>
table weights_of(const site& at, const Layer& layer) {
    return at.per_term("weights", [&](std::size_t k, std::size_t f) {
        return static_cast<typename Layer::scalar>(layer.weight(k, f));
    });
}

template <class Layer>
table biases_of(const site& at, const Layer& layer) {
    return at.per_filter("biases",
                         [&](std::size_t f) { return static_cast<typename Layer::scalar>(layer.bias(f)); });
}

string float_form(forms::weighted_sums, const site& at, const auto& layer, const store& z) {
    return sums_of(at, {false, weights_of(at, layer), z, biases_of(at, layer)});
}

string float_form(forms::means, const site& at, const auto& layer, const store& z) {
    return separate_sums(at, {false, weights_of(at, layer), z, biases_of(at, layer)});
}

template <class Layer>
string float_form(forms::scaling, const site& at, const Layer& layer, const store& z) {
    const table offsets = at.per_filter("offsets", [&](std::size_t f) { return layer.offset(f); }),
                scales = at.per_filter("scales", [&](std::size_t f) { return layer.scale(f); });
    return for_cells(at, [&](const cell_loops& cell) {
        return z(cell.output, cell.filter,
                 fill(Layer::offset_first ? "($1 - $2) * $3" : "$1 * $3 + $2",
                      {cell.value(0), offsets[cell.filter], scales[cell.filter]}));
    });
}

string float_form(forms::maximum, const site& at, const auto& /*layer*/, const store& z) {
    return maxima(at, "-infinite()", "larger_real", z);
}

string float_form(forms::product, const site& at, const auto& /*layer*/, const store& z) {
    return for_cells(at, [&](const cell_loops& cell) {
        return z(cell.output, cell.filter, cell.value(0) + " * " + cell.value(1));
    });
}

/// At most one term is not zero. Of several, that is the last whose lower limit is not above x, and the two
/// outer limits are open.
template <class Layer>
string float_form(forms::clamped_sums, const site& at, const Layer& layer, const store& z) {
    const table weights = weights_of(at, layer),
                lows = at.per_term("lows", [&](std::size_t k, std::size_t f) { return layer.low(k, f); }),
                highs = at.per_term("highs", [&](std::size_t k, std::size_t f) { return layer.high(k, f); });
    const string largest = literal(math::largest<typename Layer::scalar>);
    return for_cells(at, [&](const cell_loops& cell) {
        string value;
        for (std::size_t k = 0; k < at.terms; ++k) {
            const string low = lows(k, cell.filter), high = highs(k, cell.filter), x = cell.value(0);
            const bool is_open = at.terms == 2 && (k == 0 ? low == '-' + largest : high == largest);
            const string term = (is_open ? x : fill("held_within($1, $2, $3)", {x, low, high})) + " * " +
                                weights(k, cell.filter);
            value = k == 0 ? term : fill("$1 < $2 ? $3 : $4", {x, low, value, term});
        }
        return z(cell.output, cell.filter, value);
    });
}

template <class Layer>
string float_form(forms::normalisation, const site& at, const Layer& layer, const store& z) {
    const loop p{"p", at.outputs() / at.filters}, c{"c", at.filters};
    const subscript u = p * c.count + c;
    const string normalised =
        fill("(x[$1] - mean) * scale * $2 + $3", {u, weights_of(at, layer)(0, c), biases_of(at, layer)[c]});
    return nest({p}, fill(R"(
        real mean = 0, squares = 0;
        for (int c = 0; c < $1; ++c) mean += x[$2];
        mean /= $1;
        for (int c = 0; c < $1; ++c) squares += (x[$2] - mean) * (x[$2] - mean);
        const real scale = 1 / real_sqrt($3 + squares / $1);
        $4)",
                          {c.count, u, Layer::epsilon, nest({c}, z(u, c, normalised))}));
}

/// For inputs of any type. The indicators of a category that is not `known` become `unknown`.
template <class Layer>
string indicators(const site& at, const char* unknown, const char* then = "") {
    const loop i{"i", Layer::inputs};
    const table counts = at.file.constants(at.name + "_categories", i.count, [](std::size_t input) {
        return static_cast<std::int16_t>(Layer::count_at(input));
    });
    return nest({i}, fill(R"(
        const int count = $1;
        int known = count == 0;
        if (known) *y++ = x[$2];
        for (int k = 0; k < count; ++k) known |= x[$2] == ($3)k;
        for (int k = 0; k < count; ++k) *y++ = !known ? $4 : x[$2] == ($3)k ? 1 : 0;$5)",
                          {counts[i], i, at.input, unknown, then}));
}

template <class Layer>
string float_form(forms::indicators, const site& at, const Layer& /*layer*/, const store& /*z*/) {
    return indicators<Layer>(at, "not_a_number()");
}

template <class Layer>
concept float_layer_in_c = !derived_layer<Layer> && activation_in_c<typename Layer::activation> &&
                           requires(const site& at, const Layer& layer, const store& z) {
                               c99::float_form(typename Layer::form{}, at, layer, z);
                           };

template <float_layer_in_c Layer>
string body_of(const site& at, const Layer& layer) {
    using function = typename Layer::activation;
    string code = c99::float_form(
        typename Layer::form{}, at, layer, [&](const subscript& u, const subscript&, const string& z) {
            return assignment(u, activated<typename Layer::scalar, function>(at.file, at.name, z));
        });
    if constexpr (joint_activation<function>)
        code += '\n' + at_each_position(at, detail::joint_width<function>(at.outputs()),
                                        string("apply_") + function::name, "y");
    return code;
}

} // namespace foregone::host::c99
