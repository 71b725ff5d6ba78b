#pragma once

/// What backpropagation adds for a graph that is not a chain.
///
/// A signal with several readers gets the sum of their gradients. Its values live in the frame of the layer
/// that made it, so it is enough to hand a reference down the calls, as one more argument.

#include <foregone/graph/wiring.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/train/descent/minibatch.hpp>

#include <cstddef>

namespace foregone::detail {

template <std::size_t Signal, class Values, class Gradient>
struct skipped_signal {
    static constexpr std::size_t number = Signal;

    const Values& values;
    Gradient& gradient;
};

template <std::size_t Signal, class First>
constexpr auto find_signal(const First& first, [[maybe_unused]] const auto&... others) {
    if constexpr (First::number == Signal)
        return first;
    else
        return find_signal<Signal>(others...);
}

/// The two inputs of a join, or their gradients.
template <class First, class Second>
struct both {
    First& first;
    Second& second;
};

template <class First, class Second>
both(First&, Second&) -> both<First, Second>;

/// Stands in front of layer `Index` if that does not simply take over the signal before it. It sets that
/// signal aside, hands the layer the signals that it does read, and then adds the layer's gradients to
/// theirs.
template <class Plan, std::size_t Index, class Wrapped>
struct rerouted {
    Wrapped wrapped;

    template <class Values, class Gradient, class T, std::size_t Rows, std::size_t Outputs>
    constexpr bool operator()(const Values& x, Gradient& dx, minibatch<T, Rows, Outputs>& batch,
                              const auto&... skipped) const {
        if constexpr (Plan::template needs_gradient<Index>)
            for (std::size_t r = 0; r < batch.rows; ++r) dx[r] = {};
        return route(batch, skipped_signal<Index, Values, Gradient>{x, dx}, skipped...);
    }

private:
    static constexpr wire connections = Plan::graph::wires.layers[Index];
    static constexpr std::size_t first = connections.from[0],
                                 second = connections.from[connections.arity - 1];

    template <class T, std::size_t Rows, std::size_t Signal>
    using tile = scratch_row<T, Plan::graph::wires.size(Signal)>[Rows];

    template <class T, std::size_t Rows, std::size_t Outputs>
    constexpr bool route(minibatch<T, Rows, Outputs>& batch, const auto&... signals) const {
        const auto a = find_signal<first>(signals...);
        kernels::local<tile<T, Rows, first>> room_for_a;
        tile<T, Rows, first>& da = room_for_a;

        if constexpr (connections.arity == 1) {
            if (!wrapped(a.values, da, batch, signals...)) return false;
        } else {
            const auto b = find_signal<second>(signals...);
            kernels::local<tile<T, Rows, second>> room_for_b;
            tile<T, Rows, second>& db = room_for_b;
            both gradients{da, db};
            if (!wrapped(both{a.values, b.values}, gradients, batch, signals...)) return false;
            accumulate<second>(b.gradient, db, batch);
        }
        accumulate<first>(a.gradient, da, batch);
        return true;
    }

    template <std::size_t Signal>
    static constexpr void accumulate(auto& sum, const auto& part, const auto& batch) {
        constexpr std::size_t width = Plan::graph::wires.size(Signal);
        if constexpr (Plan::template needs_gradient<Signal>)
            for (std::size_t r = 0; r < batch.rows && batch.backward; ++r)
                for (std::size_t c = 0; c < width; ++c)
                    FOREGONE_UNFLUSHED(sum[r].cells[c] += part[r].cells[c]);
    }
};

} // namespace foregone::detail
