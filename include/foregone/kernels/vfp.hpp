#pragma once

/// `float` inference for Arm's scalar floating-point unit, as in the Cortex-M4F and M7.
///
/// A block of units keeps its sums in registers while the inputs go by, and one `vldm` loads up to eight
/// weights. A multiply-accumulate is `vmul` and `vadd`, a cycle each on the M4F when other work stands
/// between them. `vmla` gives the same bits in one instruction, but takes three cycles.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/partial_sums.hpp>
#include <foregone/kernels/plain.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <type_traits>

#if defined(__ARM_FP) && defined(__thumb2__)

namespace foregone::kernels::vfp {

using plain::add_weight_gradient;
using plain::input_gradient;
using plain::lanes_for;
using plain::lanes_to_rows;
using plain::rows_to_lanes;

/// A block of four needs no register that has to be saved.
inline constexpr std::size_t block_units = for_size ? 4 : 16;

/// About how many products one turn of the loop takes.
inline constexpr std::size_t turn_products = for_size ? 1 : 64;

/// Each `load` fills an array and moves the pointer on. `vldm` needs neighbouring registers, and naming them
/// is the only way to get those.
[[gnu::always_inline]] inline void load(float (&to)[8], const float*& from) {
    register float a asm("s0"), b asm("s1"), c asm("s2"), d asm("s3"), e asm("s4"), f asm("s5"), g asm("s6"),
        h asm("s7");
    asm volatile("vldmia %8!, {s0-s7}"
                 : "=t"(a), "=t"(b), "=t"(c), "=t"(d), "=t"(e), "=t"(f), "=t"(g), "=t"(h), "+r"(from)
                 : "m"(*reinterpret_cast<const float(*)[8]>(from)));
    to[0] = a, to[1] = b, to[2] = c, to[3] = d, to[4] = e, to[5] = f, to[6] = g, to[7] = h;
}

[[gnu::always_inline]] inline void load(float (&to)[4], const float*& from) {
    register float a asm("s0"), b asm("s1"), c asm("s2"), d asm("s3");
    asm volatile("vldmia %4!, {s0-s3}"
                 : "=t"(a), "=t"(b), "=t"(c), "=t"(d), "+r"(from)
                 : "m"(*reinterpret_cast<const float(*)[4]>(from)));
    to[0] = a, to[1] = b, to[2] = c, to[3] = d;
}

[[gnu::always_inline]] inline void load(float (&to)[2], const float*& from) {
    register float a asm("s0"), b asm("s1");
    asm volatile("vldmia %2!, {s0-s1}"
                 : "=t"(a), "=t"(b), "+r"(from)
                 : "m"(*reinterpret_cast<const float(*)[2]>(from)));
    to[0] = a, to[1] = b;
}

[[gnu::always_inline]] inline void load(float (&to)[1], const float*& from) { to[0] = *from++; }

/// Adds the products of weights `First` up to `End` of a stream that has `Block` weights for each input.
template <std::size_t First, std::size_t End, std::size_t Block>
[[gnu::always_inline]] inline void add_products(float (&sums)[Block], const float* x, const float*& weight) {
    if constexpr (First < End) {
        constexpr std::size_t left = End - First;
        constexpr std::size_t count = left >= 8 ? 8 : left >= 4 ? 4 : left >= 2 ? 2 : 1;
        // As plain C++, g++ moves the sums far from their products and runs out of registers.
        float terms[count];
        load(terms, weight);
#pragma GCC unroll 8
        for (std::size_t k = 0; k < count; ++k)
            asm volatile("vmul.f32 %0, %1, %2" : "=t"(terms[k]) : "t"(terms[k]), "t"(x[(First + k) / Block]));
#pragma GCC unroll 8
        for (std::size_t k = 0; k < count; ++k)
            asm volatile("vadd.f32 %0, %0, %1" : "+t"(sums[(First + k) % Block]) : "t"(terms[k]));
        add_products<First + count, End>(sums, x, weight);
    }
}

/// Takes `Count` inputs into a block's sums. The weights of a whole layer are one stream; those of a part of
/// it skip the other units.
template <std::size_t Count, std::size_t Units, std::size_t Block>
[[gnu::always_inline]] inline void add_inputs(float (&sums)[Block], const float* x, const float*& weight) {
    float inputs[Count]; // read before any assembly, after which the compiler has forgotten what it stored
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Count; ++i) inputs[i] = x[i];
    if constexpr (Block == Units) {
        add_products<0, Count * Block>(sums, inputs, weight);
    } else {
#pragma GCC unroll 16
        for (std::size_t i = 0; i < Count; ++i) {
            add_products<0, Block>(sums, inputs + i, weight);
            weight += Units - Block;
        }
    }
}

template <std::size_t Inputs, std::size_t Units, std::size_t Block>
FOREGONE_INLINE inline void affine_block(const float* x, const float* weight, float* z) {
    constexpr std::size_t fitting = turn_products / Block;
    constexpr std::size_t group = fitting < 1 ? 1 : fitting > 16 ? 16 : fitting; // inputs in a turn
    constexpr std::size_t looped = Inputs > group ? Inputs / group * group : 0;

    const float* bias = weight + Inputs * Units;
    if constexpr (Block > 4) asm("" : "+r"(bias)); // or each of its addresses is worked out from the model's
    float sums[Block];
#pragma GCC unroll 16
    for (std::size_t u = 0; u < Block; ++u) sums[u] = bias[u];
    if constexpr (looped > 0)
        for (const float* const end = x + looped; x != end; x += group)
            add_inputs<group, Units>(sums, x, weight);
    if constexpr (looped < Inputs) add_inputs<Inputs - looped, Units>(sums, x, weight);
#pragma GCC unroll 16
    for (std::size_t u = 0; u < Block; ++u) z[u] = sums[u];
}

/// Eight products, which start their partial sums or join them.
template <bool Starts>
[[gnu::always_inline]] inline void add_eight_products(float* sums, const float* x, const float*& weight) {
    float terms[8];
    load(terms, weight);
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 8; ++k)
        asm volatile("vmul.f32 %0, %1, %2" : "=t"(Starts ? sums[k] : terms[k]) : "t"(terms[k]), "t"(x[k]));
    if constexpr (!Starts)
#pragma GCC unroll 8
        for (std::size_t k = 0; k < 8; ++k)
            asm volatile("vadd.f32 %0, %0, %1" : "+t"(sums[k]) : "t"(terms[k]));
}

template <std::size_t Inputs>
[[gnu::always_inline]] inline float single_unit(const float* x, const float* weight) {
    constexpr std::size_t whole = Inputs / partial_sum_count * partial_sum_count;
    float sums[partial_sum_count];
#pragma GCC unroll 16
    for (std::size_t s = 0; s < partial_sum_count; ++s) sums[s] = x[s];
    add_eight_products<true>(sums, sums, weight);
    add_eight_products<true>(sums + 8, sums + 8, weight);
    for (std::size_t i = partial_sum_count; i < whole; i += partial_sum_count) {
        add_eight_products<false>(sums, x + i, weight);
        add_eight_products<false>(sums + 8, x + i + 8, weight);
    }
#pragma GCC unroll 16
    for (std::size_t i = whole; i != Inputs; ++i)
        FOREGONE_UNFLUSHED(sums[i - whole] += opaque(x[i] * *weight++));
    return add_partial_sums(sums) + *weight;
}

template <std::size_t Inputs, std::size_t Units>
[[gnu::always_inline]] inline void affine(const auto& x, const auto& weights, auto& z, std::size_t rows) {
    constexpr bool in_float = std::is_same_v<cell_of<decltype(z)>, float>;
    if constexpr (in_float && uses_partial_sums<Inputs, Units> && !for_size) {
        for (std::size_t r = 0; r < rows; ++r)
            z[r].cells[0] = single_unit<Inputs>(x[r].cells, reinterpret_cast<const float*>(&weights[0]));
    } else if constexpr (in_float && !uses_partial_sums<Inputs, Units>) {
        constexpr std::size_t whole = Units / block_units * block_units;
        const auto* const all = reinterpret_cast<const float*>(&weights[0]);
        for (std::size_t r = 0; r < rows; ++r) {
            if constexpr (whole > 0)
                for (std::size_t u = 0; u < whole; u += block_units)
                    affine_block<Inputs, Units, block_units>(x[r].cells, all + u, z[r].cells + u);
            if constexpr (whole < Units)
                affine_block<Inputs, Units, Units - whole>(x[r].cells, all + whole, z[r].cells + whole);
        }
    } else {
        plain::affine<Inputs, Units>(x, weights, z, rows);
    }
}

/// Unrolled, a brief function finds the sums of a one-block layer still in their registers.
template <std::size_t Width, bool Brief = false, class T>
FOREGONE_INLINE inline void map(T* out, const auto& function, const auto*... in) {
    if constexpr (Brief && Width <= block_units && !for_size) {
#pragma GCC unroll 16
        for (std::size_t c = 0; c < Width; ++c)
            out[c] = FOREGONE_UNFLUSHED(function(FOREGONE_UNFLUSHED(in[c])...));
    } else if constexpr (!for_size) {
#pragma GCC unroll 4
        for (std::size_t c = 0; c < Width; ++c)
            out[c] = FOREGONE_UNFLUSHED(function(FOREGONE_UNFLUSHED(in[c])...));
    } else {
        plain::map<Width>(out, function, in...);
    }
}

} // namespace foregone::kernels::vfp

#endif
