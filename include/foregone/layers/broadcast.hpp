#pragma once

/// Joining two signals cell by cell, when one may be smaller and is repeated.

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/kernels/unflushed.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

/// `Part` has one value for each cell of `Whole`, for each channel, for each position, or just one.
template <class Part, class Whole>
concept repeats_to = std::is_same_v<Part, Whole> || Part::size == 1 ||
                     (Part::positions == 1 && Part::channels == Whole::channels) ||
                     std::is_same_v<Part, with_channels<Whole, 1>>;

template <class A, class B>
concept can_broadcast = repeats_to<A, B> || repeats_to<B, A>;

/// What the joins that broadcast have in common.
template <class T, class A, class B>
struct broadcasting {
    using scalar = T;
    using input_shape = A;
    using second_shape = B;
    using output_shape = std::conditional_t<(A::size >= B::size), A, B>;

    static constexpr bool numbered = false;
    static constexpr bool takes_lanes = true;
    static constexpr bool positionwise = true;
    static constexpr std::size_t inputs = A::size, second_inputs = B::size, outputs = output_shape::size;
    static constexpr std::size_t terms = 2, filters = output_shape::channels;

    /// The cell of an input that an output reads.
    template <class Part>
    [[gnu::always_inline]] static constexpr std::size_t cell_of(std::size_t output) {
        return Part::size == outputs ? output : Part::positions == 1 ? output % Part::size : output / filters;
    }

    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return term == 0 ? cell_of<A>(output) : inputs + cell_of<B>(output);
    }

protected:
    /// z = function(a, b) at run time, in the longest runs of cells that lie side by side in all three.
    FOREGONE_INLINE static void combine(const auto& a, const auto& b, auto& z, const auto& function) {
        using smaller = std::conditional_t<(A::size < B::size), A, B>;
        constexpr std::size_t run = smaller::size == outputs || smaller::positions == 1 ? smaller::size : 1;
        for (std::size_t u = 0; u < outputs; u += run)
            kernels::native::map<run, true>(z.cells + u, function, a.cells + cell_of<A>(u),
                                            b.cells + cell_of<B>(u));
    }

    /// A cell that is repeated gets the sum of `slope(output)` over its outputs.
    template <class Part>
    static constexpr void gather(auto& gradient, const auto& slope) {
        for (std::size_t i = 0; i < Part::size && Part::size < outputs; ++i) gradient.cells[i] = 0;
        for (std::size_t u = 0; u < outputs; ++u)
            if constexpr (Part::size == outputs)
                gradient.cells[u] = slope(u);
            else
                FOREGONE_UNFLUSHED(gradient.cells[cell_of<Part>(u)] += slope(u));
    }
};

} // namespace foregone::detail
