#pragma once

/// Activations that exporters write as several nodes.
///
/// Their first nodes go into the plan like any others, or are `pending` if no layer computes them. The last
/// node looks back at how its inputs were made, and adds the activation instead. The back end then leaves out
/// what no longer leads to the output.
///
/// Exporters multiply in every order. So a node is not compared with a pattern, but multiplied out, as a
/// polynomial in a signal x and in one *gate* g, which is an activation of another polynomial in x.

#include <foregone/io/onnx/operators/arithmetic.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/traditional.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>

namespace foregone::onnx {

/// How the values of a graph were made.
template <class Byte>
struct history {
    symbolic_run<Byte>& graph;

    [[nodiscard]] constexpr const value& input(const value& y, int number = 0) const {
        return graph.values[y.origin.inputs[number]];
    }
    [[nodiscard]] constexpr bool is(const value& y, const auto& op) const {
        return graph.file.equal(y.origin.op, op);
    }
    static constexpr bool same(const value& a, const value& b) {
        return a.origin.self == b.origin.self && a.origin.self != 0;
    }

    [[nodiscard]] constexpr bool is_number(const value& k) const {
        return k.is_plain() && volume(k.shape) == 1 && magnitude_bits(number(k)) < magnitude_bits(1e9);
    }
    [[nodiscard]] constexpr double number(const value& k) const { return graph.file.number(k.cells); }

    /// Whether `y` is the operator `op` of two inputs that pass a test, in either order.
    [[nodiscard]] constexpr bool joins(const value& y, const auto& op, auto test) const {
        return is(y, op) && graph.file.spend(100) &&
               (test(input(y, 0), input(y, 1)) || test(input(y, 1), input(y, 0)));
    }
};

template <class Byte>
history(symbolic_run<Byte>&) -> history<Byte>;

/// Σ at[i][j]·xⁱ·gʲ
struct polynomial {
    double at[4][2];
    bool known = true;

    /// As nearly as constants that were rounded to floats allow.
    [[nodiscard]] constexpr bool resembles(const polynomial& wanted, double times = 1) const {
        bool same = known;
        for (int k = 0; k < 8; ++k) {
            const double exact = FOREGONE_UNFUSED(times * wanted.at[k / 2][k % 2]);
            same = same && math::magnitude(at[k / 2][k % 2] - exact) <= math::magnitude(exact) * 0x1p-20;
        }
        return same;
    }

    [[nodiscard]] constexpr polynomial plus(polynomial other, double sign) const {
        for (int k = 0; k < 8; ++k)
            other.at[k / 2][k % 2] = at[k / 2][k % 2] + FOREGONE_UNFUSED(sign * other.at[k / 2][k % 2]);
        other.known = other.known && known;
        return other;
    }

    [[nodiscard]] constexpr polynomial times(const polynomial& other) const {
        polynomial product{{}, known && other.known};
        for (int k = 0; k < 8; ++k)
            for (int m = 0; m < 8 && at[k / 2][k % 2] != 0; ++m) {
                const double term = FOREGONE_UNFUSED(at[k / 2][k % 2] * other.at[m / 2][m % 2]);
                if (k / 2 + m / 2 < 4 && k % 2 + m % 2 < 2 && math::magnitude(term) < 1e9)
                    product.at[k / 2 + m / 2][k % 2 + m % 2] += term;
                else if (term != 0)
                    product.known = false;
            }
        return product;
    }
};

/// Multiplies a value out, unless that takes more than a few nodes.
constexpr polynomial expanded(auto& node, const value& y, const value& x, const value& gate,
                              int& nodes_left) {
    const history past{node.graph};
    if (past.same(y, x)) return {{{}, {1}}};
    if (past.same(y, gate)) return {{{0, 1}}};
    if (past.is_number(y)) return {{{past.number(y)}}};
    const bool adds = past.is(y, "Add") || past.is(y, "Sub"), multiplies = past.is(y, "Mul");
    if (!(adds || multiplies || past.is(y, "Div") || past.is(y, "Pow")) || --nodes_left < 0 ||
        !node.file.spend(600))
        return {{}, false};
    const polynomial a = expanded(node, past.input(y), x, gate, nodes_left);
    const value& other = past.input(y, 1);
    if (adds || multiplies) {
        const polynomial b = a.known ? expanded(node, other, x, gate, nodes_left) : a;
        return adds ? a.plus(b, past.is(y, "Add") ? 1 : -1) : a.times(b);
    }
    if (past.is(y, "Pow")) return exponent_of(node, other) == 3 ? a.times(a).times(a) : polynomial{{}, false};
    return past.is_number(other) && math::magnitude(past.number(other)) > 0x1p-30
               ? a.times({{{1 / past.number(other)}}})
               : polynomial{{}, false};
}

constexpr polynomial expanded(auto& node, const value& y, const value& x, const value& gate = {}) {
    int nodes_left = 8;
    return expanded(node, y, x, gate, nodes_left);
}

/// The activation that a value came out of, if it did.
constexpr planned_activation activation_behind(auto& node, const value& y) {
    const operation* maker =
        y.kind == value::signal ? made_by(node.graph.model, y.source, operation::activate) : nullptr;
    return maker ? maker->activation : planned_activation{};
}

/// A multiple of GELU or of hard swish, or else an absent value.
///   gelu        x·(1 + erf(x/√2))/2
///   gelu_tanh   x·(1 + tanh(√(2/π)·(x + 0.044715·x³)))/2
///   hard_swish  x·hard_sigmoid(x), or x·clip(x + 3, 0, 6)/6
constexpr value gated_activation(auto& node, const value& y) {
    using planned = planned_activation;
    constexpr double root_of_half = 0.707106781186547524_double,
                     root_of_2_over_pi = 0.797884560802865356_double;
    const history past{node.graph};
    const value& gate = node.graph.values[y.origin.gate];
    const planned own = activation_behind(node, gate);
    struct {
        planned::kinds kind;
        polynomial inner, outer;
    } wanted{planned::gelu, {{{}, {root_of_half}}}, {{{}, {0.5, 0.5}}}};
    if (past.is(gate, "Tanh"))
        wanted = {planned::gelu_tanh,
                  {{{}, {root_of_2_over_pi}, {}, {root_of_2_over_pi * 0.044715_double}}},
                  wanted.outer};
    else if (own == planned{planned::clip, 0, 6})
        wanted = {planned::hard_swish, {{{3}, {1}}}, {{{}, {0, double{1} / 6}}}};
    else if (own.kind == planned::hard_sigmoid &&
             polynomial{{{own.second}, {own.first}}}.resembles({{{0.5}, {double{1} / 6}}}))
        wanted = {planned::hard_swish, {{{}, {1}}}, {{{}, {0, 1}}}};
    else if (!past.is(gate, "Erf"))
        return {};

    // x is one of the values that lead to the gate.
    const value* x = &past.input(gate);
    for (int depth = 0; depth < 6 && x->varies();
         ++depth, x = &past.input(*x, past.input(*x).varies() ? 0 : 1)) {
        if (x->kind != value::signal || !(x->shape == y.shape) ||
            !expanded(node, past.input(gate), *x).resembles(wanted.inner))
            continue;
        const polynomial outer = expanded(node, y, *x, gate);
        const double multiple = outer.at[1][1] / wanted.outer.at[1][1];
        if (multiple != 0 && outer.resembles(wanted.outer, multiple))
            return scaled(node, activation(node, *x, wanted.kind),
                          outer.resembles(wanted.outer) ? 1 : multiple);
    }
    return {};
}

/// Where(test, above, below), if that is one of these, or else an absent value.
///   Where(x > 0, elu(x), α·elu(x))             from Keras, since TensorFlow's ELU has no α
///   Where(β·x > 20, x, softplus(β·x)/β)        from PyTorch. Above 17 the two are the same float.
constexpr value choice_of_activations(auto& node, const value& test, const value& above, const value& below) {
    const history past{node.graph};
    if (!past.is(test, "Greater") || !past.is_number(past.input(test, 1)) || !(test.shape == above.shape) ||
        !(test.shape == below.shape))
        return {};
    const value &x = past.input(test), &gate = node.graph.values[below.origin.gate];
    const double threshold = past.number(past.input(test, 1));
    const polynomial outer = expanded(node, below, {}, gate);
    const double multiple = outer.at[0][1];
    if (!outer.resembles({{{0, 1}}}, multiple)) return {};
    if (threshold == 0 && past.is(gate, "Elu") && past.same(above, gate) && past.same(past.input(gate), x) &&
        activation_behind(node, gate).first == 1)
        return activation(node, x, planned_activation::elu, multiple);
    if (threshold < 17 || multiple == 0 || !past.is(gate, "Softplus")) return {};
    const auto is_beta_x = [&](const value& y) {
        return expanded(node, y, above).times({{{multiple}}}).resembles({{{}, {1}}});
    };
    return is_beta_x(x) && is_beta_x(past.input(gate)) ? below : value{};
}

/// tf2onnx may write a Where as test·above + Not(test)·below.
constexpr value sum_of_masked(auto& node, const value& y) {
    const history past{node.graph};
    value made{};
    static_cast<void>(past.joins(y, "Add", [&](const value& one, const value& other) {
        return past.joins(one, "Mul", [&](const value& test, const value& above) {
            return past.joins(other, "Mul", [&](const value& opposite, const value& below) {
                if (past.is(opposite, "Not") && past.same(past.input(opposite), test))
                    made = choice_of_activations(node, test, above, below);
                return made.kind != value::absent;
            });
        });
    }));
    return made;
}

} // namespace foregone::onnx
