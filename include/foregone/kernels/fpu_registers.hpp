#pragma once

/// The instructions of a scalar floating-point unit that has 32 registers: Arm's, as in the Cortex-M4F, and
/// RISC-V's. As plain C++, g++ would move sums far from their products and run out of registers. These stay
/// in the order in which they are written.
///
/// On Arm one `vldm` or `vstm` moves up to eight floats. Those need neighbouring registers, and naming them
/// is the only way to get such. So the registers count as four *banks* of eight.

#include <foregone/kernels/lanes.hpp>

#include <cstddef>
#include <utility>

#if (defined(__ARM_FP) && defined(__thumb2__)) || defined(__riscv_flen)
#define FOREGONE_HAS_FPU

namespace foregone::kernels::fpu {

inline constexpr std::size_t bank_size = 8;

/// The first `Count` of the `values` come from memory, or go there. Each moves its pointer on.
template <std::size_t Count, class... Values>
[[gnu::always_inline]] inline void load_each(const float*& from, Values&... values) {
    std::size_t k = 0;
    ((values = k < Count ? from[k] : 0, ++k), ...);
    from += Count;
}

template <std::size_t Count, class... Values>
[[gnu::always_inline]] inline void store_each(float*& to, Values... values) {
    std::size_t k = 0;
    ((k < Count ? void(to[k] = values) : void(), ++k), ...);
    to += Count;
}

#ifdef __riscv
#define FOREGONE_FPU(operation) "f" operation ".s %0, %1, %2"
#define FOREGONE_FLOAT "f"
inline constexpr std::size_t product_bytes = 12; ///< the code of one multiply-accumulate
#else
#define FOREGONE_FPU(operation) "v" operation ".f32 %0, %1, %2"
#define FOREGONE_FLOAT "t"
inline constexpr std::size_t product_bytes = 8;
#endif

[[gnu::always_inline]] inline void multiply(float& value, float factor) {
    asm volatile(FOREGONE_FPU("mul") : "=" FOREGONE_FLOAT(value) : "0"(value), FOREGONE_FLOAT(factor));
}

[[gnu::always_inline]] inline void add(float& sum, float term) {
    asm volatile(FOREGONE_FPU("add") : "=" FOREGONE_FLOAT(sum) : "0"(sum), FOREGONE_FLOAT(term));
}

#undef FOREGONE_FPU
#undef FOREGONE_FLOAT

#ifdef __riscv
#define FOREGONE_IN_BANK(...)
#else
/// The `value`, or else whatever its register holds, which takes no instruction.
template <bool Used>
[[gnu::always_inline]] inline float used(float value) {
    if constexpr (!Used) asm volatile("" : "=t"(value));
    return value;
}

// clang-format off
#define FOREGONE_NAMED(n0, n1, n2, n3, n4, n5, n6, n7, ...)                                                  \
    {                                                                                                        \
        register float s0 asm(#n0), s1 asm(#n1), s2 asm(#n2), s3 asm(#n3),                                   \
                       s4 asm(#n4), s5 asm(#n5), s6 asm(#n6), s7 asm(#n7);                                   \
        __VA_ARGS__;                                                                                         \
        return;                                                                                              \
    }
#define FOREGONE_IN_BANK(...)                                                                                \
    if constexpr (Count > 1 && Bank == 0) FOREGONE_NAMED(s0, s1, s2, s3, s4, s5, s6, s7, __VA_ARGS__)        \
    if constexpr (Count > 1 && Bank == 1) FOREGONE_NAMED(s8, s9, s10, s11, s12, s13, s14, s15, __VA_ARGS__)  \
    if constexpr (Count > 1 && Bank == 2) FOREGONE_NAMED(s16, s17, s18, s19, s20, s21, s22, s23, __VA_ARGS__)\
    if constexpr (Count > 1 && Bank == 3) FOREGONE_NAMED(s24, s25, s26, s27, s28, s29, s30, s31, __VA_ARGS__)
// clang-format on
#endif

#define FOREGONE_LOAD                                                                                        \
    asm volatile("vldmia %8!, {s%c10-s%c11}"                                                                 \
                 : "=t"(s0), "=t"(s1), "=t"(s2), "=t"(s3), "=t"(s4), "=t"(s5), "=t"(s6), "=t"(s7),           \
                   "+r"(from)                                                                                \
                 : "m"(*reinterpret_cast<const float(*)[Count]>(from)), "n"(Bank * bank_size),               \
                   "n"(Bank * bank_size + Count - 1));                                                       \
    a = s0, b = s1, c = s2, d = s3, e = s4, f = s5, g = s6, h = s7

#define FOREGONE_STORE                                                                                       \
    c = used<(Count > 2)>(c), d = used<(Count > 3)>(d), e = used<(Count > 4)>(e), f = used<(Count > 5)>(f),  \
    g = used<(Count > 6)>(g), h = used<(Count > 7)>(h);                                                      \
    s0 = a, s1 = b, s2 = c, s3 = d, s4 = e, s5 = f, s6 = g, s7 = h;                                          \
    asm volatile("vstmia %1!, {s%c2-s%c3}"                                                                   \
                 : "=m"(*reinterpret_cast<float(*)[Count]>(to)), "+r"(to)                                    \
                 : "n"(Bank * bank_size), "n"(Bank * bank_size + Count - 1), "t"(s0), "t"(s1), "t"(s2),      \
                   "t"(s3), "t"(s4), "t"(s5), "t"(s6), "t"(s7))

template <std::size_t Bank, std::size_t Count>
[[gnu::always_inline]] inline void load(const float*& from, float& a, float& b, float& c, float& d, float& e,
                                        float& f, float& g, float& h) {
    FOREGONE_IN_BANK(FOREGONE_LOAD)
    load_each<Count>(from, a, b, c, d, e, f, g, h);
}

template <std::size_t Bank, std::size_t Count>
[[gnu::always_inline]] inline void store(float*& to, float a, float b, float c, float d, float e, float f,
                                         float g, float h) {
    FOREGONE_IN_BANK(FOREGONE_STORE)
    store_each<Count>(to, a, b, c, d, e, f, g, h);
}

#undef FOREGONE_LOAD
#undef FOREGONE_STORE
#undef FOREGONE_IN_BANK
#undef FOREGONE_NAMED

/// Whole banks, of which `Count` registers are in use.
template <std::size_t Count>
using banks = float[(Count + bank_size - 1) / bank_size * bank_size];

template <std::size_t Bank, std::size_t Count>
[[gnu::always_inline]] inline void load(const float*& from, float* to) {
    load<Bank, (Count < bank_size ? Count : bank_size)>(from, to[0], to[1], to[2], to[3], to[4], to[5], to[6],
                                                        to[7]);
    if constexpr (Count > bank_size) load<Bank + 1, Count - bank_size>(from, to + bank_size);
}

template <std::size_t Bank, std::size_t Count>
[[gnu::always_inline]] inline void store(float*& to, const float* from) {
    store<Bank, (Count < bank_size ? Count : bank_size)>(to, from[0], from[1], from[2], from[3], from[4],
                                                         from[5], from[6], from[7]);
    if constexpr (Count > bank_size) store<Bank + 1, Count - bank_size>(to, from + bank_size);
}

} // namespace foregone::kernels::fpu

#endif
