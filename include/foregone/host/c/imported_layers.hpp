#pragma once

/// The body of an imported int8 layer's function, for each operation of quantize/tflite/.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/int8_layers.hpp>
#include <foregone/host/c/routines/int8.hpp>
#include <foregone/host/c/routines/tflite.hpp>
#include <foregone/host/c/sums.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/quantize/tflite/layer.hpp>
#include <foregone/quantize/tflite/softmax.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::host::c99 {

inline string rescaled(const string& x, tflite::factor by) {
    return fill("rescaled($1, $2, $3)", {x, by.multiplier, by.shift});
}

inline string code_within(const string& level, tflite::code_range codes) {
    return fill("code_within($1, $2, $3, $4)", {level, codes.zero_point, codes.low, codes.high});
}

/// A code's distance from its zero point.
inline string distance(const string& code, const tflite::operand& side) {
    return (subscript{code, 256} - side.zero_point).text();
}

/// The statements of a rule, which makes one code of `a` and `b`.
string common_scale(const auto& rule) {
    const auto side = [&](const char* code, const tflite::operand& own) {
        return rescaled(fill("wrapping_shift($1, $2)", {distance(code, own), rule.headroom}), own.times);
    };
    return fill("const int32_t left = $1;\nconst int32_t right = $2;\n",
                {side("a", rule.a), side("b", rule.b)});
}

inline string rule_body(const tflite::addition& rule) {
    const subscript sum = subscript{"left", 2} * rule.signs[0] + subscript{"right", 2} * rule.signs[1];
    return common_scale(rule) + "return " + code_within(rescaled(sum.text(), rule.total), rule.codes) + ';';
}

inline string rule_body(const tflite::squared_difference& rule) {
    return common_scale(rule) + "return " +
           code_within(rescaled("(left - right) * (left - right)", rule.total), rule.codes) + ';';
}

template <bool Rectifies>
string rule_body(const tflite::basic_product<Rectifies>& rule) {
    return lines(
        {fill("const int32_t left = $1, right = $2;", {distance("a", rule.a), distance("b", rule.b)}),
         Rectifies ? "if (left >= 0) return " + code_within(rescaled("left", rule.a.times), rule.codes) + ';'
                   : "",
         "return " + code_within(rescaled("left * right", rule.b.times), rule.codes) + ';'});
}

/// The assignment of an output through a rule, which becomes a function.
string by_rule(const site& at, const auto& rule, const subscript& output, const string& a, const string& b) {
    at.file.add(block(fill("static inline int8_t $1_rule(int a, int b)", {at.name}), c99::rule_body(rule)));
    return assignment(output, fill("$1_rule($2, $3)", {at.name, a, b}));
}

/// `finish` stores the code of each sum.
string coded_sums(const site& at, const auto& own, const store& finish) {
    const table biases = at.per_filter("biases", [&](std::size_t f) { return own.biases[f]; }),
                multipliers = at.per_filter("multipliers", [&](std::size_t f) { return own.multipliers[f]; }),
                shifts = at.per_filter("shifts", [&](std::size_t f) { return own.shifts[f]; });
    return sums_of(at, integer_sums(at, own, [&](const subscript& u, const subscript& f, const string& sum) {
                       return fill("const int32_t biased = wrapping_sum($1, $2);\nconst int32_t level = "
                                   "rescaled(biased, $3, $4);\n",
                                   {sum, biases[f], multipliers[f], shifts[f]}) +
                              finish(u, f, code_within("level", own.codes));
                   }));
}

template <class Weights>
string operation_body(const site& at, const tflite::weighted_sums<Weights>& own) {
    return coded_sums(at, own, into("y"));
}

template <class Weights>
string operation_body(const site& at, const tflite::sums_and_addition<Weights>& own) {
    return coded_sums(at, own.sums, [&](const subscript& u, const subscript&, const string& code) {
        return by_rule(at, own.add, u, code, element("other", u));
    });
}

template <class Float, class Rule>
string operation_body(const site& at, const tflite::join<Float, Rule>& own) {
    return for_cells(at, [&](const cell_loops& cell) {
        return by_rule(at, own, cell.output, cell.value(0), cell.value(1));
    });
}

template <class Float, class Rule>
string operation_body(const site& at, const tflite::with_constants<Float, Rule>& own) {
    const table constants = at.per_filter("constants", [&](std::size_t f) { return own.constants[f]; });
    return for_cells(at, [&](const cell_loops& cell) {
        return by_rule(at, own, cell.output, element("x", cell.output), constants[cell.filter]);
    });
}

template <class Float>
string operation_body(const site& at, const tflite::copy<Float>& own) {
    return for_cells(at, [&](const cell_loops& cell) {
        const tflite::operand& side = own.sides[cell.source(0).within(at.inputs).empty() ? 0 : 1];
        const string level = distance(cell.value(0), side);
        return assignment(
            cell.output,
            code_within(side.times == tflite::factor::of(1) ? level : rescaled(level, side.times),
                        own.codes));
    });
}

template <class Float>
string operation_body(const site& at, const tflite::maximum<Float>& own) {
    return maxima(at, "INT8_MIN", "larger_code",
                  [&](const subscript& u, const subscript&, const string& most) {
                      return assignment(u, code_within(most, own.codes));
                  });
}

/// The `sum` and the `count` of the codes under a window. Padding counts only if it is given a code.
inline string window_totals(const site& at, const string& pad, const string& code) {
    return for_terms(at, [&](const term_loops& terms) {
        const string add =
            fill("sum += $1, ++count;", {pad.empty() ? terms.value : terms.value_or(table::of(pad))});
        return lines({"int32_t sum = 0, count = 0;", pad.empty() ? terms.each_inside(add) : terms.each(add),
                      assignment(terms.output, code)});
    });
}

template <class Float, class Window>
string operation_body(const site& at, const tflite::average<Float, Window>& own) {
    return window_totals(at, Float::counts_padding ? literal(own.pad) : "",
                         code_within("rounded_quotient(sum, count)", own.codes));
}

template <class Float, class Window>
string operation_body(const site& at, const tflite::mean<Float, Window>& own) {
    return window_totals(
        at, "",
        code_within(rescaled(fill("sum - count * $1", {own.input.zero_point}), own.input.times), own.codes));
}

template <class Float>
string operation_body(const site& at, const tflite::table<Float>& own) {
    const loop u{"u", at.outputs()};
    const string codes =
        at.file.array(at.name + "_codes", std::size(own.codes), [&](std::size_t k) { return own.codes[k]; });
    return nest({u}, fill("y[$1] = READ($2[x[$1] + 128]);", {u, codes}));
}

template <class Float, bool Logarithm>
string operation_body(const site& at, const tflite::softmax<Float, Logarithm>& own) {
    return at_each_position(at, own.channels, own.name, "x",
                            fill(", $1, $2, $3", {own.into_q5.multiplier, own.into_q5.shift,
                                                  tflite::input_radius(own.into_q5, 5)}));
}

template <class Float, class Operation, tflite::rescaling Kind>
string body_of(const site& at, const tflite::layer<Float, Operation, Kind>& layer) {
    at.file.add(integer_routines);
    at.file.add(tflite_routines);
    return c99::operation_body(at, static_cast<const Operation&>(layer));
}

} // namespace foregone::host::c99
