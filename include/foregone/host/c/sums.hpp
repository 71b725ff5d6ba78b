#pragma once

/// Weighted sums and maxima, in float or in integers. Floats are added in the order of kernels/plain.hpp.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/file.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/kernels/partial_sums.hpp>

#include <cstddef>
#include <functional>
#include <optional>

namespace foregone::host::c99 {

/// The statement that makes an output of a value.
using store = std::function<string(const subscript& output, const subscript& filter, const string& value)>;

/// Puts it into an array as it is.
inline store into(const string& array) {
    return [=](const subscript& output, const subscript&, const string& value) {
        return fill("$1[$2] = $3;", {array, output, value});
    };
}

struct weighted_sums {
    bool in_integers;
    table weights;
    store finish;
    table biases = table::of("0");
    std::optional<table> padding{}; ///< for each channel. Without it, a term on padding is 0.

    [[nodiscard]] const char* type() const { return in_integers ? "int32_t" : "real"; }
};

/// The order of kernels/partial_sums.hpp. Adding to −0 changes no number.
inline string partial_sums(const weighted_sums& sums, const loop& i, const string& value,
                           const subscript& output) {
    return fill(R"(
        real sums[$1];
        for (int k = 0; k < $1; ++k) sums[k] = -(real)0;
        for (int i = 0; i < $2; ++i) sums[i % $1] += $3 * $4;
        for (int half = $1 / 2; half > 0; half /= 2)
            for (int k = 0; k < half; ++k) sums[k] += sums[k + half];
        $5)",
                {kernels::partial_sum_count, i.count, value, sums.weights(i, 0),
                 sums.finish(output, 0, "sums[0] + " + sums.biases[0])});
}

/// Each filter's sum over the cells of `array` from `first` on. A block of sums stays in registers, so each
/// input is loaded once for all of them.
inline string dense_sums(const weighted_sums& sums, std::size_t terms, std::size_t filters,
                         const string& array, const subscript& first = 0, const subscript& output = 0) {
    const loop i{"i", terms};
    const string value = element(array, first + i);
    if (!sums.in_integers && filters == 1 && terms >= kernels::partial_sum_count)
        return partial_sums(sums, i, value, output);
    std::size_t width =
        sums.in_integers ? 8 : 16; // A Cortex-M has 13 registers for integers, and 32 for floats.
    while (filters % width != 0) --width;
    const loop block{"block", filters / width}, k{"k", width};
    const subscript filter = block * width + k;
    const string sum = element("sums", k), unroll = width > 1 ? "UNROLL" : "";
    const string unroll_ends = sums.in_integers ? "" : unroll; // Making a code is too long to repeat.

    // Without a pointer to the block's weights, GCC keeps an address for each of them.
    const bool points = width > 1 && sums.weights.columns > 1;
    const string pointer =
        fill("const $1* const weights = &$2$3;",
             {sums.in_integers ? "int8_t" : "real", sums.weights.name, sums.weights.axes(i, block * width)});
    const string add =
        fill("$1 += $2 * $3;", {sum, value, points ? "READ(weights[k])" : sums.weights(i, filter)});

    const string start = nest({k}, fill("$1 = $2;", {sum, sums.biases[filter]}));
    const string products = nest({i}, lines({points ? pointer : "", unroll, nest({k}, add)}));
    const string finish = nest({k}, sums.finish(output + filter, filter, sum));
    return nest({block}, lines({fill("$1 sums[$2];", {sums.type(), width}), unroll_ends, start, products,
                                unroll_ends, finish}));
}

/// Each output on its own.
inline string separate_sums(const site& at, const weighted_sums& sums) {
    return for_terms(at, [&](const term_loops& terms) {
        const string add = fill("sum += $1 * $2;", {sums.padding ? terms.value_or(sums.padding) : terms.value,
                                                    sums.weights(terms.term, terms.filter)});
        return lines({fill("$1 sum = $2;", {sums.type(), sums.biases[terms.filter]}),
                      sums.padding ? terms.each(add) : terms.each_inside(add),
                      sums.finish(terms.output, terms.filter, "sum")});
    });
}

/// A convolution with one group: the dense sums of the patch under the window.
inline string sliding_sums(const site& at, const window& over, const weighted_sums& sums) {
    const loop row{"row", over.down.outputs(over.height)}, column{"column", over.across.outputs(over.width)};
    const term_loops terms = under_window(over, row, column, 0);
    const subscript output = terms.output * at.filters;
    if (at.terms == over.channels && terms.inside.empty()) {
        const subscript position = row * (over.down.stride * over.width) + column * over.across.stride;
        return nest({row, column},
                    dense_sums(sums, at.terms, at.filters, "x", position * over.channels, output));
    }
    return nest({row, column},
                lines({fill("$1 patch[$2];", {at.input, at.terms}),
                       terms.each(fill("patch[$1] = $2;", {terms.term, terms.value_or(sums.padding)})),
                       dense_sums(sums, at.terms, at.filters, "patch", 0, output)}));
}

/// One or two terms, written out. Without the weights of ±1 and a bias of 0, a copy reads as a copy.
inline string short_sums(const site& at, const weighted_sums& sums) {
    return for_cells(at, [&](const cell_loops& cells) {
        const auto is = [](const string& text, int number) {
            return text == literal(number) || text == literal(static_cast<float>(number)) ||
                   text == literal(static_cast<double>(number));
        };
        string sum = is(sums.biases[cells.filter], 0) ? "" : sums.biases[cells.filter];
        for (std::size_t k = 0; k < at.terms; ++k) {
            const string weight = sums.weights(k, cells.filter);
            if (is(weight, -1) && !sum.empty())
                sum += " - " + cells.value(k);
            else
                append(sum, " + ", cells.value(k) + (is(weight, 1) ? "" : " * " + weight));
        }
        return sums.finish(cells.output, cells.filter, sum);
    });
}

/// For any layer of the form `weighted_sums`, but for `means`, which are `separate_sums`.
inline string sums_of(const site& at, const weighted_sums& sums) {
    if (at.fully_connected) return dense_sums(sums, at.terms, at.filters, "x");
    if (at.slides && at.slides->groups == 1) return sliding_sums(at, *at.slides, sums);
    return at.slides || at.terms > 2 ? separate_sums(at, sums) : short_sums(at, sums);
}

/// `larger` is the C function that picks one of two values.
inline string maxima(const site& at, const char* lowest, const char* larger, const store& finish) {
    return for_terms(at, [&](const term_loops& terms) {
        return lines({fill("$1 most = $2;", {at.input, lowest}),
                      terms.each_inside(fill("most = $1(most, $2);", {larger, terms.value})),
                      finish(terms.output, terms.filter, "most")});
    });
}

/// Calls `function(from, to, channels, arguments...)` at each position of the output.
inline string at_each_position(const site& at, std::size_t channels, const string& function,
                               const string& from, const string& arguments = "") {
    const loop p{"p", at.outputs() / channels};
    return nest({p}, fill("$1($2, $3, $4$5);", {function, address(from, p * channels),
                                                address("y", p * channels), channels, arguments}));
}

} // namespace foregone::host::c99
