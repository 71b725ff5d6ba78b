#pragma once

/// The body of a quantised layer's function, for each form. `level` stores a sum as its code.

#include <foregone/host/activations.hpp>
#include <foregone/host/c/code.hpp>
#include <foregone/host/c/routines/int8.hpp>
#include <foregone/host/c/sums.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/quantize/int8/layers.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

namespace foregone::host::c99 {

/// Of anything that has `weight(term, filter)` and `weights`.
weighted_sums integer_sums(const site& at, const auto& layer, const store& finish) {
    weighted_sums sums{
        true,
        at.per_term("weights", [&](std::size_t k,
                                   std::size_t f) { return static_cast<std::int8_t>(layer.weight(k, f)); }),
        finish};
    if constexpr (requires { layer.weights.pad_codes; })
        sums.padding = at.file.constants(at.name + "_padding", std::size(layer.weights.pad_codes),
                                         [&](std::size_t c) { return layer.weights.pad_codes[c]; });
    return sums;
}

template <class Layer>
string int8_form(forms::weighted_sums, const site& at, const Layer& layer, const store& level) {
    constexpr bool pools = has_form<typename Layer::float_layer, forms::means>;
    return (pools ? separate_sums : sums_of)(at, integer_sums(at, layer, level));
}

string int8_form(forms::product, site at, const auto& layer, const store& level) {
    const table zeros = at.per_term(
        "zero_codes", [&](std::size_t k, std::size_t f) { return layer.weights.zero_codes[f][k]; });
    at.terms = 1;
    const table weights = integer_sums(at, layer, level).weights;
    return for_cells(at, [&](const cell_loops& cell) {
        return level(cell.output, cell.filter,
                     fill("(int32_t)$1 * ($2 - $3) * ($4 - $5)",
                          {weights[cell.filter], cell.value(0), zeros(0, cell.filter), cell.value(1),
                           zeros(1, cell.filter)}));
    });
}

string int8_form(forms::clamped_sums, const site& at, const auto& layer, const store& level) {
    const auto& limits = layer.weights.limits;
    const table weights = integer_sums(at, layer, level).weights,
                lows = at.per_term("lows", [&](std::size_t k, std::size_t f) { return limits[f][2 * k]; }),
                highs =
                    at.per_term("highs", [&](std::size_t k, std::size_t f) { return limits[f][2 * k + 1]; });
    return for_cells(at, [&](const cell_loops& cell) {
        const loop k{"k", at.terms};
        return lines({"int32_t sum = 0;",
                      nest({k}, fill("sum += $1 * saturated($2 * $3, $4, $5);",
                                     {weights(k, cell.filter), layer.weights.one, cell.value(0),
                                      lows(k, cell.filter), highs(k, cell.filter)})),
                      level(cell.output, cell.filter, "sum")});
    });
}

/// The formula is at `normalised_weights`.
string int8_form(forms::normalisation, const site& at, const auto& layer, const store& level) {
    const loop p{"p", at.outputs() / at.filters}, c{"c", at.filters};
    const subscript u = p * c.count + c;
    const std::int64_t one = layer.weights.one;
    return nest({p}, fill(R"(
        int32_t total = 0, squares = 0;
        for (int c = 0; c < $1; ++c) total += x[$2], squares += x[$2] * x[$2];
        const uint64_t spread = (uint64_t)((int64_t)$1 * squares - (int64_t)total * total);
        const int64_t scale = (INT64_C($3) << 30) / root_rounded_up(spread * $3 + $4);
        for (int c = 0; c < $1; ++c) {
            const int32_t n = (int32_t)((((int64_t)$1 * x[$2] - total) * scale + (INT32_C(1) << 29)) >> 30);
            $5
        })",
                          {c.count, u, one * one, layer.weights.epsilon,
                           level(u, c, integer_sums(at, layer, level).weights[c] + " * n")}));
}

/// From a sum to its code, or with a joint activation to one of the `levels`.
template <class Weights, class Activation>
store code_store(const site& at, const int8_layer<Weights, Activation>& layer) {
    const table multipliers =
        at.per_filter("multipliers", [&](std::size_t f) { return layer.multipliers[f]; });
    const table biases = at.per_filter("biases", [&](std::size_t f) { return layer.biases[f]; });
    const string level = fill("level_of(scaled, $1, $2)", {layer.shift, Activation::level_bits});
    string code = fill("($1)$2", {type_name<typename Activation::code>(), level});
    if constexpr (std::is_same_v<Activation, int8_table>) {
        const auto entry = [&](std::size_t k) { return layer.activation.codes[k]; };
        code = fill("READ($1[$2 + $3])", {at.file.array(at.name + "_codes", int8_table::size, entry), level,
                                          int8_table::size / 2});
    }
    return [=](const subscript& u, const subscript& f, const string& sum) {
        return fill(int8_layer<Weights, Activation>::joint
                        ? "levels[$1] = scaled_sum($2, $3, $4);"
                        : "const int32_t scaled = scaled_sum($2, $3, $4);\ny[$1] = $5;",
                    {u, sum, multipliers[f], biases[f], code});
    };
}

template <class Float, class Weights, class Activation, class Own = int8_layer<Weights, Activation>>
string body_of(const site& at, const quantized_layer<Float, int8_layer<Weights, Activation>>& layer) {
    add_int8_routines<typename Own::code>(at.file);
    string code = c99::int8_form(typename Own::form{}, at, layer, code_store(at, layer));
    if constexpr (Own::joint) {
        const string function = fill("$1_to_$2", {Float::activation::name, type_name<typename Own::code>()});
        string shifts = ", " + literal(layer.activation.input_shift);
        if constexpr (requires { layer.activation.output_shift; })
            shifts += ", " + literal(layer.activation.output_shift);
        code = lines({fill("int32_t levels[$1];", {at.outputs()}), code,
                      at_each_position(at, detail::joint_width<Activation>(at.outputs()), function, "levels",
                                       shifts)});
    }
    return code;
}

template <class Float>
string body_of(const site& at, const quantized_layer<Float, int8_maximum<Float>>& /*layer*/) {
    at.file.add(integer_routines);
    return maxima(at, "INT8_MIN", "larger_code", into("y"));
}

} // namespace foregone::host::c99
