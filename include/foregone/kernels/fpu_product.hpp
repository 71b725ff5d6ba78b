#pragma once

/// A row times a matrix on a scalar floating-point unit.
///
/// A block of units keeps its sums in two banks of registers while the inputs go by in a third, and the
/// weights in the fourth. A multiply-accumulate is a multiplication and an addition, a cycle each on the M4F
/// when other work stands between them. Its `vmla` gives the same bits in one instruction, but takes three
/// cycles.
///
/// Folds stand where short loops could, because `-Og` unrolls none of those.

#include <foregone/kernels/fpu_registers.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/partial_sums.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <utility>

#ifdef FOREGONE_HAS_FPU

namespace foregone::kernels::fpu {

/// A block of four needs no register that has to be saved.
inline constexpr std::size_t block_units = for_size ? 4 : 2 * bank_size;

/// The most products in one turn of a loop, which so stays within 1 KB, a small chip's instruction cache.
inline constexpr std::size_t turn_products = for_size ? 1 : 768 / product_bytes;

/// The inputs of one turn: as many as fit, or a few less if that leaves none over.
constexpr std::size_t turn_inputs(std::size_t inputs, std::size_t block) {
    const std::size_t fitting = turn_products / block, most = fitting < 1           ? 1
                                                              : fitting < bank_size ? fitting
                                                                                    : bank_size;
    for (std::size_t count = most; 3 * count >= 2 * most; --count)
        if (inputs % count == 0) return count;
    return most;
}

/// Of a stream that has `Block` weights for each input, these are from `First` on, and those before `End`
/// count.
template <std::size_t First, std::size_t End, std::size_t Block, std::size_t... K, class... Weights>
[[gnu::always_inline]] inline void add_loaded(float* sums, const float* x, std::index_sequence<K...>,
                                              Weights... weights) {
    ((First + K < End ? multiply(weights, x[(First + K) / Block]) : void()), ...);
    ((First + K < End ? add(sums[(First + K) % Block], weights) : void()), ...);
}

template <std::size_t First, std::size_t End, std::size_t Block>
[[gnu::always_inline]] inline void add_stream(float* sums, const float* x, const float*& weight) {
    float a, b, c, d, e, f, g, h;
    load<0, (End - First < bank_size ? End - First : bank_size)>(weight, a, b, c, d, e, f, g, h);
    add_loaded<First, End, Block>(sums, x, std::make_index_sequence<bank_size>{}, a, b, c, d, e, f, g, h);
    if constexpr (First + bank_size < End) add_stream<First + bank_size, End, Block>(sums, x, weight);
}

/// Takes the next inputs into a block's sums. The weights of a whole layer are one stream; those of a part of
/// it skip the other units. A few inputs are `Apart`: the compiler may still have them in any registers.
template <std::size_t Units, std::size_t Block, bool Apart, std::size_t... I>
[[gnu::always_inline]] inline void add_inputs(float* sums, const float*& x, const float*& weight,
                                              std::index_sequence<I...>) {
    banks<sizeof...(I)> inputs;
    if constexpr (Apart)
        ((inputs[I] = *x++), ...);
    else
        load<(Block > bank_size ? 3 : 2), sizeof...(I)>(x, inputs);
    if constexpr (Block == Units)
        add_stream<0, sizeof...(I) * Block, Block>(sums, inputs, weight);
    else
        ((add_stream<0, Block, Block>(sums, inputs + I, weight), weight += Units - Block), ...);
}

/// z = start + x·W for `Block` columns of a W that has `Units`. Sums that are the whole of z are stored
/// `Apart`, so that what comes next finds them still in their registers.
template <std::size_t Inputs, std::size_t Units, bool Apart, std::size_t... U>
FOREGONE_INLINE inline void multiply_block(const float* x, const float* weight, const float* start, float* z,
                                           std::index_sequence<U...>) {
    constexpr std::size_t block = sizeof...(U), group = turn_inputs(Inputs, block);
    constexpr std::size_t looped = Inputs > group ? Inputs / group * group : 0;

    banks<block> sums;
    if constexpr (block > (Apart && looped == 0 ? bank_size : 4)) // A tiny layer takes any registers.
        load<1, block>(start, sums);
    else
        ((sums[U] = start[U]), ...);
    if constexpr (looped > 0)
        for (const float* const end = x + looped; x != end;)
            add_inputs<Units, block, false>(sums, x, weight, std::make_index_sequence<group>{});
    if constexpr (looped < Inputs)
        add_inputs<Units, block, looped == 0>(sums, x, weight, std::make_index_sequence<Inputs - looped>{});
    if constexpr (block > 4 && !Apart)
        store<1, block>(z, sums);
    else
        ((z[U] = sums[U]), ...);
}

template <std::size_t Inputs, std::size_t Columns, std::size_t Units>
[[gnu::always_inline]] inline void multiply_row(const float* x, const float* weights, const float* start,
                                                float* z) {
    constexpr std::size_t whole = Columns / block_units * block_units;
    constexpr bool apart = Columns == Units && Units <= block_units;
    if constexpr (whole > 0)
        for (std::size_t u = 0; u < whole; u += block_units)
            multiply_block<Inputs, Units, apart>(x, weights + u, start + u, z + u,
                                                 std::make_index_sequence<block_units>{});
    if constexpr (whole < Columns)
        multiply_block<Inputs, Units, apart>(x, weights + whole, start + whole, z + whole,
                                             std::make_index_sequence<Columns - whole>{});
}

/// `Count` products of their own inputs, which start their sums or join them.
template <std::size_t Count, bool Starts, std::size_t... K>
[[gnu::always_inline]] inline void add_pairs(float* sums, const float*& x, const float*& weight,
                                             std::index_sequence<K...>) {
    banks<Count> terms, inputs;
    load<0, Count>(weight, terms);
    load<1, Count>(x, inputs);
    (multiply(terms[K], inputs[K]), ...);
    ((Starts ? void(sums[K] = terms[K]) : add(sums[K], terms[K])), ...);
}

template <std::size_t Count, bool Starts = false>
[[gnu::always_inline]] inline void add_pairs(float* sums, const float*& x, const float*& weight) {
    constexpr std::size_t now = Count < bank_size ? Count : bank_size;
    if constexpr (now > 0) add_pairs<now, Starts>(sums, x, weight, std::make_index_sequence<now>{});
    if constexpr (now < Count) add_pairs<Count - now, Starts>(sums + now, x, weight);
}

/// The sum of partial_sums.hpp.
template <std::size_t Inputs>
[[gnu::always_inline]] inline float single_unit(const float* x, const float* weight) {
    float sums[partial_sum_count];
    add_pairs<partial_sum_count, true>(sums, x, weight);
    for (std::size_t turn = 1; turn < Inputs / partial_sum_count; ++turn)
        add_pairs<partial_sum_count>(sums, x, weight);
    add_pairs<Inputs % partial_sum_count>(sums, x, weight);
    return add_partial_sums(sums) + *weight;
}

} // namespace foregone::kernels::fpu

#endif
