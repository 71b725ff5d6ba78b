#pragma once

/// Recurrent layers. As in the library, the equations of a cell are written once, for a `gate` that is a real
/// number or has 15 binary places.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/int8_layers.hpp>
#include <foregone/host/c/sums.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/layers/recurrent.hpp>
#include <foregone/quantize/int8/recurrent.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::host::c99 {

/// math/gates.hpp
inline constexpr char rational_tanh_routine[] = R"(
/* A rational function, within 6e-7. */
static real gate_tanh(real z) {
    const real x = held_within(z, -7.75f, 7.75f), s = x * x;
    const real p = ((s * 45.9569778f + 11696.1816f) * s + 509098.781f) * s + 3932040.75f;
    const real q = (((s + 951.654419f) * s + 94020.8828f) * s + 1819775.5f) * s + 3932041.25f;
    return x * p / q;
})";

inline constexpr char real_gate_routines[] = R"(
typedef real gate;

static inline gate gate_sigmoid(gate z) { return gate_tanh(z / 2) / 2 + (real)0.5; }

static inline gate gate_times(gate a, gate b) { return a * b; })";

inline constexpr char fixed_point_gate_routines[] = R"(
/* 1 is 2^15. */
typedef int32_t gate;

/* Between the values at every sixteenth up to 6. */
static gate gate_tanh(gate z) {
    const int32_t size = saturated(z < 0 ? -z : z, 0, (INT32_C(6) << 15) - 1);
    const int32_t below = READ(tanh_samples[size >> 11]), above = READ(tanh_samples[(size >> 11) + 1]);
    const int32_t value = below + (((above - below) * (size % 2048) + 1024) >> 11);
    return z < 0 ? -value : value;
}

static inline gate gate_sigmoid(gate z) { return (32768 + gate_tanh(z / 2)) / 2; }

static inline gate gate_times(gate a, gate b) { return (gate)(((int64_t)a * b + 16384) >> 15); }

static gate gate_level(int32_t sum, uint16_t multiplier, int shift, int32_t bias) {
    return narrowed(((int64_t)sum * multiplier >> shift % 64) + bias, -(INT32_C(1) << 28), INT32_C(1) << 28);
})";

inline constexpr char cell_routines[] = R"(
/* a holds the sums of the input, and b those of the state. */
static void advance_gru(const gate* a, const gate* b, gate* h, int units) {
    for (int u = 0; u < units; ++u) {
        const gate reset = gate_sigmoid(a[u] + b[u]), keep = gate_sigmoid(a[units + u] + b[units + u]);
        const gate next = gate_tanh(a[2 * units + u] + gate_times(reset, b[2 * units + u]));
        h[u] = next + gate_times(keep, h[u] - next);
    }
}

/* The state is h and then c, which stays within a limit that is not 0. */
static void advance_lstm(const gate* a, gate* h, int units, gate limit) {
    for (int u = 0; u < units; ++u) {
        const gate take = gate_sigmoid(a[u]), keep = gate_sigmoid(a[units + u]);
        gate c = gate_times(keep, h[units + u]) + gate_times(take, gate_tanh(a[2 * units + u]));
        if (limit > 0) c = c < -limit ? -limit : c > limit ? limit : c;
        h[units + u] = c;
        h[u] = gate_times(gate_sigmoid(a[3 * units + u]), gate_tanh(c));
    }
})";

template <class Cell>
string advance(const site& at, std::size_t units, const piece& limit) {
    at.file.add(cell_routines);
    return fill(Cell::needs_only_sum ? "advance_lstm(a, state, $1, $2);" : "advance_gru(a, b, state, $1);",
                {units, limit});
}

template <class Layer>
concept recurrent_in_c =
    has_form<float_layer_of<Layer>, forms::recurrent> &&
    (std::same_as<typename Layer::cell, gru_cell> || std::derived_from<typename Layer::cell, lstm_cell>);

/// The cells of a layer's `state` array.
template <recurrent_in_c Layer>
constexpr std::size_t state_size(const Layer& /*layer*/) {
    return Layer::cell::states * Layer::units;
}

/// The sums of the `terms` rows of parameters from `first` on, whose next row is their bias.
string gate_sums_of(const site& at, const auto& parameters, std::size_t first, std::size_t terms,
                    const string& from, const string& to) {
    const site own{at.file, at.name + '_' + to, at.input, {}, 0, terms, parameters.column_count};
    const table weights =
        own.per_term("weights", [&](std::size_t k, std::size_t s) { return parameters(first + k, s); });
    const table biases =
        own.per_filter("biases", [&](std::size_t s) { return parameters(first + terms, s); });
    return scoped(dense_sums({false, weights, into(to), biases}, terms, own.filters, from));
}

template <std::size_t Terms, std::size_t Sums>
string gate_sums_of(const site& at, const gate_sums<Terms, Sums>& sums, const string& from,
                    const string& to) {
    const site own{at.file, at.name + '_' + to, at.input, {}, 0, Terms, Sums};
    const table multipliers =
        own.per_filter("multipliers", [&](std::size_t s) { return sums.multipliers[s]; });
    const table shifts = own.per_filter("shifts", [&](std::size_t s) { return sums.shifts[s]; });
    const table biases = own.per_filter("biases", [&](std::size_t s) { return sums.biases[s]; });
    const store level = [&](const subscript& s, const subscript&, const string& sum) {
        return fill("$1[$2] = gate_level($3, $4, $5, $6);",
                    {to, s, sum, multipliers[s], shifts[s], biases[s]});
    };
    return scoped(dense_sums(integer_sums(own, sums, level), Terms, Sums, from));
}

/// The body of the function that takes one position, and moves the `state` on.
template <recurrent_in_c Layer, class T = typename Layer::scalar>
string step_of(const site& at, const Layer& layer) {
    using cell = typename Layer::cell;
    constexpr std::size_t channels = Layer::input_shape::channels, units = Layer::units;
    at.file.add(std::same_as<T, float> ? rational_tanh_routine
                                       : "static real gate_tanh(real z) { return real_tanh(z); }");
    at.file.add(real_gate_routines);
    string sums;
    if constexpr (cell::needs_only_sum)
        sums = fill(R"(
            real both[$1 + $2], a[4 * $2];
            for (int c = 0; c < $1; ++c) both[c] = x[c];
            for (int u = 0; u < $2; ++u) both[$1 + u] = state[u];
            $3)",
                    {channels, units, gate_sums_of(at, layer.parameters, 0, channels + units, "both", "a")});
    else
        sums = lines({fill("real a[3 * $1], b[3 * $1];", {units}),
                      gate_sums_of(at, layer.parameters, 0, channels, "x", "a"),
                      gate_sums_of(at, layer.parameters, channels + 1, units, "state", "b")});
    return lines({sums, advance<cell>(at, units, static_cast<T>(cell::limit)),
                  fill("for (int u = 0; u < $1; ++u) y[u] = state[u];", {units})});
}

template <class Float>
string step_of(const site& at, const quantized_layer<Float, int8_recurrent<Float>>& layer) {
    using cell = typename Float::cell;
    using gates = fixed_point_gates;
    at.file.add(integer_routines);
    at.file.array("tanh_samples", 6 * 16 + 1, [](std::size_t k) {
        return static_cast<std::int16_t>(gates::tanh(static_cast<std::int32_t>(k) * gates::one / 16));
    });
    at.file.add(fixed_point_gate_routines);
    const loop u{"u", layer.units}, s{"s", layer.sums};
    const table gains =
        at.file.constants(at.name + "_gains", u.count, [&](std::size_t k) { return layer.gains[k]; });
    const table centres =
        at.file.constants(at.name + "_centres", u.count, [&](std::size_t k) { return layer.centres[k]; });
    const string sums =
        lines({gate_sums_of(at, layer.of_input, "x", "a"), gate_sums_of(at, layer.of_state, "hidden", "b"),
               cell::needs_only_sum ? nest({s}, "a[s] += b[s];") : ""});
    return fill(R"(
        gate a[$1], b[$1];
        int8_t hidden[$2];
        for (int u = 0; u < $2; ++u) hidden[u] = (int8_t)gate_times(127, state[u]);
        $3
        $4
        for (int u = 0; u < $2; ++u)
            y[u] = (int8_t)saturated(gate_times($5, state[u] - $6), INT8_MIN, INT8_MAX);)",
                {s.count, u.count, sums, advance<cell>(at, u.count, gates::clip<cell::limit>(INT32_MAX)),
                 gains[u], centres[u]});
}

} // namespace foregone::host::c99
