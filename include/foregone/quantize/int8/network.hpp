#pragma once

/// A graph of integer layers, from codes to codes. It runs on the same executor and arena as a float one.

#include <foregone/graph/executor.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/model/layer_storage.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/quantize/int8/stepping.hpp>
#include <foregone/quantize/problems.hpp>
#include <foregone/support/refusal.hpp>

#include <boost/hana/unpack.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

namespace detail {

/// What an integer layer's `forward` takes for the signals that it reads.
template <std::size_t Width>
[[gnu::always_inline]] constexpr const std::int8_t* codes_of(signal<const std::int8_t, Width> x) {
    return x.cells;
}
template <std::size_t Width>
[[gnu::always_inline]] constexpr kernels::int8::joined_codes<Width>
codes_of(signal<const std::int8_t, Width> a, auto b) {
    return {a.cells, b.cells};
}

/// The executor's operation for int8 networks. Left to itself, an optimiser nests frames, or gathers the
/// spills of all layers in one. So each layer is called out of line, unless it is so small that the call
/// would be felt.
template <class Graph>
struct int8_operation {
    static constexpr bool tiny_network = Graph::depth <= 2 && layer_facts<Graph>::multiply_accumulates <= 64;

    template <class Layer>
    FOREGONE_INLINE_FOR_SIZE constexpr bool operator()(auto /*index*/, const Layer& layer, auto output,
                                                       auto... inputs) const {
        constexpr bool one_short_loop =
            (Layer::inputs == 1 || Layer::outputs == 1) && Layer::inputs * Layer::outputs <= 16;
        if constexpr (tiny_network || one_short_loop)
            layer.forward(codes_of(inputs...), output.cells);
        else
            layer.forward_out_of_line(inputs.cells..., output.cells);
        return true;
    }
};

template <class Graph>
using executor_with_input = executor<Graph, 1, 0, Graph::depth, true>;

template <class Graph>
using output_codes =
    vector<typename Graph::template layer_type<Graph::depth - 1>::code, Graph::wires.size(Graph::depth)>;

} // namespace detail

/// The heart of an `int8_model`. All signals have 8-bit codes, but for the last, which may have 16.
template <class Graph>
struct int8_network : callable<int8_network<Graph>, layer_storage<Graph>, std::int8_t, Graph::wires.inputs,
                               detail::output_codes<Graph>> {
    static constexpr std::size_t depth = Graph::depth;
    static constexpr std::size_t inputs = Graph::wires.inputs, outputs = Graph::wires.size(depth);
    using code = typename Graph::template layer_type<depth - 1>::code;

    /// Budgets for one inference. The scratch bytes are on the stack, beside the call's own frame, unless the
    /// caller gives a `workspace`.
    static constexpr std::size_t weight_bytes = sizeof(typename Graph::layers);
    static constexpr std::size_t scratch_bytes = arena_of<Graph>.size + layer_facts<Graph>::scratch_bytes;
    static constexpr std::size_t multiply_accumulates = layer_facts<Graph>::multiply_accumulates;

    /// Room for one inference, the `inputs()` included. Those are overwritten, which for an image saves most
    /// of their size.
    struct workspace {
        alignas(4) std::int8_t cells[detail::executor_with_input<Graph>::scratch_extent];

        [[nodiscard]] constexpr std::int8_t* inputs() { return cells; }
    };

    using state = stepper<Graph, std::int8_t>;

    using layer_storage<Graph>::layers;

    template <class Value>
    using value_mistake = unless<std::is_same_v<Value, std::int8_t>, inputs_are_not_codes<Value>>;

    using int8_network::callable::operator();

    /// Writes to a buffer of the caller's, which must not overlap `x`.
    template <fixed_row Row>
    FOREGONE_FLATTEN FOREGONE_INLINE_FOR_SIZE constexpr void operator()(const Row& x,
                                                                        vector<code, outputs>& y) const {
        if constexpr (int8_network::template takes<Row>())
            run(&x[0], y);
        else
            y = {};
    }

    /// From the codes that the caller has put into a workspace.
    FOREGONE_INLINE_FOR_SIZE constexpr void operator()(workspace& room, vector<code, outputs>& y) const {
        detail::executor_with_input<Graph>::run(layers, +room.cells, +room.cells, +y.cells,
                                                detail::int8_operation<Graph>{});
    }

    friend constexpr bool operator==(const int8_network& left, const int8_network& right) {
        return boost::hana::unpack(left.layers, [&](const auto&... lefts) {
            return boost::hana::unpack(right.layers,
                                       [&](const auto&... rights) { return ((lefts == rights) && ...); });
        });
    }

private:
    friend typename int8_network::callable;

    FOREGONE_INLINE_FOR_SIZE constexpr void run(const std::int8_t* x, vector<code, outputs>& y) const {
        alignas(4) std::int8_t scratch[executor<Graph>::scratch_extent];
        executor<Graph>::run(layers, x, +scratch, +y.cells, detail::int8_operation<Graph>{});
    }
};

} // namespace foregone
