#pragma once

/// What becomes of each layer and signal of a float graph, from its types alone.
///
/// Codes are most precise when each unit has a coding of its own. But a shared weight must find the same
/// coding wherever it is used, and a maximum can compare only codes of one rising coding. So each signal has
/// a *period*: unit u uses coding u mod period.
///
/// 1. Each layer says which period it allows its inputs: one coding for each unit, or for each channel, or
///    one for all.
/// 2. Backwards, a signal is allowed the greatest common divisor of what its readers allow. A maximum also
///    passes on what its own readers ask.
///    A signal that is padded or multiplied must also have a code for zero.
/// 3. A scaling layer is left out if its readers allow that. Its codes pass through, and mean something else.
/// 4. Forwards, each signal gets its period. Outputs of one filter share a coding, so it may be shorter
///    still.

#include <foregone/graph/graph.hpp>
#include <foregone/graph/layer_set.hpp>
#include <foregone/graph/wiring.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/quantize/planning/filters.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

constexpr std::size_t gcd(std::size_t a, std::size_t b) { return b == 0 ? a : gcd(b, a % b); }

enum class int8_role {
    sums,     ///< an `int8_layer`
    recurs,   ///< an `int8_recurrent`
    maximum,  ///< an `int8_maximum`
    relabels, ///< no layer at all
};

struct layer_demands {
    int8_role role;
    std::size_t filters;
    std::size_t allows[wire::most_inputs]; ///< the period of each input
    bool reads_zero = false;
    bool scales_input = false; ///< the network's own, as (x − offset)·scale, where zero is the offset
    bool copies = false;
};

/// A layer's promise about its channels (model/forms.hpp) holds for a filter that serves only one of them.
template <class Node, class Layer = typename Node::layer>
concept filters_keep_channels = requires { typename Layer::input_shape; } &&
                                (!join_layer<Layer> || requires { typename Layer::second_shape; }) &&
                                filters_of<Layer>::count % Node::output_shape::channels == 0;

/// The longest period with which each output of a maximum has the coding of all its sources.
template <class Node, class Layer = typename Node::layer>
constexpr std::size_t period_kept_by_maximum() {
    std::size_t period = 1;
    if constexpr (requires { typename Layer::input_shape; }) {
        constexpr std::size_t channels = Node::output_shape::channels;
        period = gcd(Layer::input_shape::channels, channels);
        for (std::size_t u = 0; u < channels && period > 1; ++u)
            for (std::size_t k = 0; k < Layer::terms; ++k) {
                const std::size_t source = Layer::source(u, k);
                period = gcd(source > u ? source - u : u - source, period);
            }
    }
    return period;
}

/// Step 1. The period 0 is divisible by any other, and so allows all.
template <class Node, class Layer = typename Node::layer>
constexpr layer_demands demands_of() {
    constexpr std::size_t filters = filters_of<Layer>::count;
    constexpr bool reads_zero = padded_layer<Layer> || has_form<Layer, forms::product>;
    // Leaving out a numbered layer would change the numbers of the others.
    constexpr bool dispensable = !numbered_layer<Layer> && std::is_same_v<typename Layer::activation, linear>;
    constexpr std::size_t channels = filters == Layer::outputs ? 0 : filters;
    if constexpr (maximum_layer<Layer>)
        return {int8_role::maximum, filters, {period_kept_by_maximum<Node>()}};
    else if constexpr (has_form<Layer, forms::recurrent>)
        return {int8_role::recurs, Layer::units, {Layer::input_shape::channels}};
    else if constexpr (dispensable && has_form<Layer, forms::identity>)
        return {.role = int8_role::relabels, .filters = filters, .allows = {channels}, .copies = true};
    else if constexpr (dispensable && has_form<Layer, forms::scaling>)
        return {int8_role::relabels,
                filters,
                {channels},
                false,
                Layer::offset_first && Node::connections.from[0] == 0};
    else if constexpr (has_form<Layer, forms::normalisation>)
        return {int8_role::sums, filters, {1}};
    else if constexpr (filters == Layer::outputs && !windowed_layer<Layer>)
        return {int8_role::sums, filters, {0, 0}, reads_zero};
    else if constexpr (!filters_keep_channels<Node>)
        return {int8_role::sums, filters, {1, 1}, reads_zero};
    else if constexpr (join_layer<Layer>)
        return {int8_role::sums,
                filters,
                {Layer::input_shape::channels, Layer::second_shape::channels},
                reads_zero};
    else
        return {int8_role::sums, filters, {Layer::input_shape::channels}, reads_zero};
}

template <std::size_t Depth>
struct int8_plan {
    // For each layer.
    int8_role roles[Depth]{};
    layer_set<Depth> kept;             ///< in the int8 graph
    layer_set<Depth> sums_input_codes; ///< as they were encoded, with no sum in between

    // For each signal.
    std::size_t periods[Depth + 1]{};
    bool holds_zero[Depth + 1]{};
    std::size_t int8_signals[Depth + 1]{}; ///< which signal of the int8 graph holds its codes

    constexpr int8_plan(const wiring<Depth>& wires, const layer_demands (&demands)[Depth]) {
        ask_backwards(wires, demands);
        grant_forwards(wires, demands);
    }

    /// Where a signal's codings start, in a list of all.
    [[nodiscard]] constexpr std::size_t first_coding(std::size_t signal) const {
        std::size_t count = 0;
        for (std::size_t earlier = 0; earlier < signal; ++earlier) count += periods[earlier];
        return count;
    }

private:
    /// Steps 2 and 3.
    constexpr void ask_backwards(const wiring<Depth>& wires, const layer_demands (&demands)[Depth]) {
        bool must_rise[Depth + 1]{};
        for (std::size_t signal = 0; signal <= Depth; ++signal) periods[signal] = wires.size(signal);
        for (std::size_t layer = Depth; layer-- > 0;) {
            const layer_demands& own = demands[layer];
            const bool fits = own.copies || (periods[layer + 1] % own.filters == 0 && !must_rise[layer + 1] &&
                                             (!holds_zero[layer + 1] || own.scales_input));
            const int8_role role = roles[layer] =
                own.role == int8_role::relabels && !fits ? int8_role::sums : own.role;
            const bool same_codings = role == int8_role::maximum || own.copies;
            for (std::size_t k = 0; k < wires.layers[layer].arity; ++k) {
                const std::size_t from = wires.layers[layer].from[k];
                periods[from] = gcd(periods[from], own.allows[k]);
                holds_zero[from] |= own.reads_zero || (same_codings && holds_zero[layer + 1]);
                must_rise[from] |= role == int8_role::maximum || (own.copies && must_rise[layer + 1]);
                if (role > int8_role::recurs) periods[from] = gcd(periods[from], periods[layer + 1]);
            }
        }
    }

    /// Step 4. The int8 graph must end in a layer that makes its outputs, so the last may have to stay.
    constexpr void grant_forwards(const wiring<Depth>& wires, const layer_demands (&demands)[Depth]) {
        bool has_input_codes[Depth + 1]{true};
        for (std::size_t layer = 0, made = 0; layer < Depth; ++layer) {
            const wire& reads = wires.layers[layer];
            const std::size_t from = reads.from[0];
            int8_role& role = roles[layer];
            if (role == int8_role::relabels && layer + 1 == Depth &&
                (made == 0 || int8_signals[from] != made))
                role = int8_role::sums;

            kept.has[layer] = role != int8_role::relabels;
            int8_signals[layer + 1] = kept.has[layer] ? ++made : int8_signals[from];
            periods[layer + 1] =
                role == int8_role::maximum || (role == int8_role::relabels && demands[layer].copies)
                    ? periods[from]
                    : gcd(periods[layer + 1], demands[layer].filters);
            if (role == int8_role::recurs) continue;
            (role == int8_role::sums ? sums_input_codes.has[layer] : has_input_codes[layer + 1]) =
                has_input_codes[from] || has_input_codes[reads.from[reads.arity - 1]];
        }
    }
};

template <class Input, class... Nodes>
constexpr int8_plan<sizeof...(Nodes)> make_plan(graph<Input, Nodes...> whole) {
    return {whole.wires, {demands_of<Nodes>()...}};
}

template <class Graph>
inline constexpr int8_plan<Graph::depth> int8_plan_of = make_plan(Graph{});

/// How many distinct codings a float model's inputs get.
template <class Model>
inline constexpr std::size_t input_period = int8_plan_of<typename Model::graph>.periods[0];

} // namespace foregone::detail
