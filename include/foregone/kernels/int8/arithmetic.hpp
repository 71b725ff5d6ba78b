#pragma once

/// The steps from a sum to a code. `Sums` is an `int32_t`, or lanes of them for neighbouring filters. Each
/// step ends with its definition, and the cores that have something shorter come before that.

#include <foregone/kernels/int8/target.hpp>
#include <foregone/kernels/lanes.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace foregone::kernels::int8 {

template <std::size_t Count>
using sums_of = lanes<std::int32_t, Count>;

template <class Sums>
concept sum_or_lanes = std::same_as<scalar_of<Sums>, std::int32_t>;

template <sum_or_lanes Sums>
inline constexpr std::size_t count_of = sizeof(Sums) / 4;

template <class Sums>
concept many_sums = sum_or_lanes<Sums> && (count_of<Sums> > 1);

/// Unsigned, so that they may wrap around.
template <sum_or_lanes Sums>
[[gnu::always_inline]] constexpr auto wrapping(Sums value) {
    return (lanes<std::uint32_t, count_of<Sums>>)value;
}

template <sum_or_lanes Sums>
[[gnu::always_inline]] constexpr Sums wrapping_sum(Sums a, Sums b) {
    return (Sums)(wrapping(a) + wrapping(b));
}

/// One number for each lane, from any address.
template <sum_or_lanes Sums, std::integral T>
[[gnu::always_inline]] constexpr Sums load(const T* from) {
    if constexpr (many_sums<Sums>) {
        using narrow [[gnu::may_alias, gnu::aligned(alignof(T))]] = lanes<T, count_of<Sums>>;
        [[maybe_unused]] const auto& cells = *reinterpret_cast<const T(*)[count_of<Sums>]>(from);
        Sums wide;
#ifdef FOREGONE_INT8_HELIUM
        if constexpr (sizeof(T) == 1) {
            asm volatile("vldrb.s32 %q0, [%1]" : "=w"(wide) : "l"(from), "m"(cells));
            return wide;
        } else if constexpr (sizeof(T) == 2) {
            asm volatile("vldrh.u32 %q0, [%1]" : "=w"(wide) : "l"(from), "m"(cells));
            return wide;
        }
#elif defined(__SSE4_1__) && !defined(__clang__) // g++ would widen in several steps
        if constexpr (sizeof(T) == 1) {
            asm("%vpmovsxbd {%1, %0|%0, %1}" : "=x"(wide) : "m"(cells));
            return wide;
        }
#endif
        return wide = __builtin_convertvector(*reinterpret_cast<const narrow*>(from), Sums);
    } else {
        return +*from;
    }
}

/// Keeps the loads of two values next to each other, where the second takes a Cortex-M4 one cycle less.
template <sum_or_lanes Sums>
[[gnu::always_inline]] inline void load_together([[maybe_unused]] Sums& a, [[maybe_unused]] Sums& b) {
#ifdef FOREGONE_INT8_M4
    asm volatile("" : "+r"(a), "+r"(b));
#endif
}

/// The values fit a `T`.
template <std::integral T, sum_or_lanes Sums>
[[gnu::always_inline]] constexpr void store(T* to, Sums values) {
    if constexpr (many_sums<Sums>) {
#ifdef FOREGONE_INT8_HELIUM
        if constexpr (sizeof(T) == 1) {
            asm("vstrb.32 %q2, [%1]" : "=m"(*reinterpret_cast<T(*)[4]>(to)) : "l"(to), "w"(values));
            return;
        } else if constexpr (sizeof(T) == 2) {
            asm("vstrh.32 %q2, [%1]" : "=m"(*reinterpret_cast<T(*)[4]>(to)) : "l"(to), "w"(values));
            return;
        }
#elif defined(__SSE2__)
        if constexpr (sizeof(T) == 1) {
            constexpr std::size_t upper = count_of<Sums> - 4;
            const auto halves = __builtin_ia32_packssdw128(
                __builtin_shufflevector(values, values, 0, 1, 2, 3),
                __builtin_shufflevector(values, values, upper, upper + 1, upper + 2, upper + 3));
            const auto codes = __builtin_ia32_packsswb128(halves, halves);
            __builtin_memcpy(to, &codes, count_of<Sums>);
            return;
        }
#endif
        const auto narrow = __builtin_convertvector(values, lanes<T, count_of<Sums>>);
        __builtin_memcpy(to, &narrow, sizeof narrow);
    } else {
        *to = static_cast<T>(values);
    }
}

template <sum_or_lanes Sums>
[[gnu::always_inline]] constexpr Sums clamp(Sums value, std::int32_t low, std::int32_t high) {
    const Sums least = Sums{} + low, most = Sums{} + high;
#ifdef FOREGONE_INT8_HELIUM
    if constexpr (many_sums<Sums>) {
        asm("vmax.s32 %q0, %q0, %q1\n vmin.s32 %q0, %q0, %q2" : "+&w"(value) : "w"(least), "w"(most));
        return value;
    }
#endif
    value = value < least ? least : value;
    return value > most ? most : value;
}

/// `value >> Shift`, held within the range of a signed integer of `Bits` bits. Lanes of 8 or 16 bits are
/// only for `store`.
template <int Bits, int Shift, sum_or_lanes Sums>
[[gnu::always_inline]] constexpr Sums saturate(Sums value) {
    constexpr std::int32_t top = (1 << (Bits - 1)) - 1;
    if constexpr (many_sums<Sums>) {
        value >>= Shift;
#ifdef FOREGONE_INT8_HELIUM // These take no registers for the limits.
        if constexpr (Bits <= 16 && Bits % 8 == 0) {
            asm("vqmovnb.s32 %q0, %q0" : "+w"(value));
            if constexpr (Bits == 8) asm("vqmovnb.s16 %q0, %q0" : "+w"(value));
            return value;
        }
#endif
        return clamp(value, ~top, top);
    } else {
#if defined(__ARM_FEATURE_SAT) && !defined(FOREGONE_INT8_M0) // Clang claims it for the Cortex-M23 too
        if (!__builtin_is_constant_evaluated()) {
            if constexpr (Shift == 0)
                asm("ssat %0, %2, %1" : "=r"(value) : "r"(value), "n"(Bits));
            else
                asm("ssat %0, %2, %1, asr %3" : "=r"(value) : "r"(value), "n"(Bits), "n"(Shift));
            return value;
        }
#endif
        value >>= Shift;
        // A value that fits survives the loss of its upper bits.
        return value << (32 - Bits) >> (32 - Bits) == value ? value : top ^ (value >> 31);
    }
}

/// A multiplier of at least 2³⁰, in the form that the target's product takes.
template <sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums normalised(Sums multiplier) {
#ifdef FOREGONE_INT8_M4
    return multiplier << 1;
#else
    return multiplier;
#endif
}

/// A shift of 0 or less, in the form that the target's instruction takes. One that is `Reused`, and is not 0,
/// may take longer to prepare: a Cortex-M4 then multiplies by −2^(32 + shift), which also rounds and adds.
template <bool Reused = false, sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums shift_count(Sums shift) {
#ifdef FOREGONE_INT8_HELIUM
    if constexpr (many_sums<Sums>) return shift;
#elif defined(FOREGONE_INT8_M4)
    if constexpr (Reused) return INT32_MIN >> ~shift;
#endif
    return -shift;
}

/// ⌊a·m / 2³¹ + ½⌋, where m is not negative, and may be `normalised`.
template <bool Normalised, sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums high_product(Sums a, Sums m) {
    if constexpr (many_sums<Sums>) {
#ifdef FOREGONE_INT8_HELIUM
        asm("vqrdmulh.s32 %q0, %q1, %q2" : "=w"(a) : "w"(a), "w"(m));
#elif defined(__aarch64__)
        asm("sqrdmulh %0.4s, %1.4s, %2.4s" : "=w"(a) : "w"(a), "w"(m));
#elif defined(__SSE2__)
        // SSE2 multiplies only the even lanes, and without their signs. So a gains 2³¹, and the result m.
        using wide = lanes<std::uint64_t, count_of<Sums> / 2>;
        const auto of_even = [](wide left, wide right) FOREGONE_INT8_INLINE {
            if constexpr (sizeof(Sums) == 16) return (wide)__builtin_ia32_pmuludq128((Sums)left, (Sums)right);
#ifdef __AVX2__
            if constexpr (sizeof(Sums) == 32) return (wide)__builtin_ia32_pmuludq256((Sums)left, (Sums)right);
#endif
        };
        const wide raised = (wide)(a ^ INT32_MIN), even = of_even(raised, (wide)m) + (1 << 30),
                   odd = of_even(raised >> 32, (wide)m >> 32) + (1 << 30);
        a = wrapping_sum((Sums)(even >> 31 | odd >> 31 << 32), -m);
#endif
        return a;
    } else {
#ifdef FOREGONE_INT8_M4
        // With a sign, the bits of 2·m mean 2·m − 2³², so adding a makes up for that.
        if constexpr (Normalised) {
            asm volatile("smmlar %0, %1, %2, %1" : "=r"(a) : "r"(a), "r"(m));
            return a;
        }
#elif defined(FOREGONE_INT8_M0)
        // It has no long product, so this is one by halves, which compilers make twice as long. With the
        // cross term c = a.high·m.low, it is 2·(a.high·m.high + c.high) + (a.low·m.high + c.low +
        // (a.low·m.low).high) / 2¹⁵.
        std::uint32_t middle, cross, part;
        asm(".syntax unified\n"
            "uxth %[middle], %[a]\n     asrs %[a], #16\n         uxth %[cross], %[m]\n  lsrs %[m], #16\n"
            "movs %[part], %[middle]\n  muls %[part], %[cross]\n muls %[cross], %[a]\n  muls %[middle], "
            "%[m]\n"
            "lsrs %[part], #16\n        adds %[middle], %[part]\n uxth %[part], %[cross]\n adds %[middle], "
            "%[part]\n"
            "muls %[a], %[m]\n          asrs %[cross], #16\n     adds %[a], %[cross]\n  adds %[a], %[a]\n"
            "lsrs %[middle], #15\n      adcs %[a], %[middle]"
            : [a] "+l"(a), [m] "+l"(m), [middle] "=l"(middle), [cross] "=l"(cross), [part] "=l"(part)
            :
            : "cc");
        return a;
#endif
        return static_cast<Sums>((std::int64_t{a} * m + (1 << 30)) >> 31);
    }
}

/// ⌊value·2^shift + ½⌋ + offset, for the `shift_count` of a shift from −31 to −1. Unless `Nonzero`, the
/// shift may be 0.
template <bool Nonzero, bool Reused = false, sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums shift_and_round(Sums value, Sums count, std::int32_t offset) {
#ifdef FOREGONE_INT8_HELIUM
    if constexpr (many_sums<Sums>) {
        asm("vrshl.s32 %q0, %q1, %q2" : "=w"(value) : "w"(value), "w"(count));
        if constexpr (Nonzero) asm("vadd.i32 %q0, %q0, %1" : "+w"(value) : "r"(offset));
        return Nonzero ? value : value + offset;
    }
#elif defined(FOREGONE_INT8_M4)
    if constexpr (Reused) {
        asm volatile("smmlsr %0, %1, %2, %3" : "=r"(value) : "r"(value), "r"(count), "r"(offset));
        return value;
    }
#endif
#ifdef __thumb2__
    if constexpr (Nonzero && !many_sums<Sums>) { // The last bit to be shifted out is left in the carry.
        asm("asrs %0, %0, %1\n adc %0, %0, %2" : "+&r"(value) : "r"(count), "rIK"(offset) : "cc");
        return value;
    }
#elif defined(FOREGONE_INT8_M0)
    if constexpr (Nonzero) {
        asm(".syntax unified\n asrs %0, %1\n adcs %0, %2" : "+&l"(value) : "l"(count), "l"(offset) : "cc");
        return value;
    }
#endif
    if constexpr (Nonzero) {
        const Sums halves = value >> (count - 1);
        return halves - (halves >> 1) + offset;
    }
    return (value >> count) + (Sums)(wrapping(value) << 1 >> wrapping(count) & 1) + offset;
}

} // namespace foregone::kernels::int8
