#pragma once

/// Single instructions of Arm's DSP extension. Each is a statement of its own, so a build that reserves a
/// register still compiles. All are `volatile`, which keeps them in the order of the source, and so the loads
/// in runs: only the first of a run takes two cycles.

#include <foregone/kernels/int8/target.hpp>

#include <cstdint>

#ifdef FOREGONE_INT8_M4

namespace foregone::kernels::int8::m4 {

using word [[gnu::may_alias]] = std::uint32_t;

[[gnu::always_inline]] inline std::uint32_t word_at(const void* at) {
    return *static_cast<const volatile word*>(at);
}

[[gnu::always_inline]] inline void put_word(void* at, std::uint32_t value) {
    *static_cast<volatile word*>(at) = value;
}

[[gnu::always_inline]] inline std::uint32_t unaligned_word(const std::int8_t* at) {
    std::uint32_t bytes;
    asm volatile("ldr %0, %1" : "=r"(bytes) : "m"(*reinterpret_cast<const std::int8_t(*)[4]>(at)));
    return bytes;
}

/// Bytes 0 and 2, as signed halfwords.
[[gnu::always_inline]] inline std::uint32_t even_bytes(std::uint32_t bytes) {
    asm volatile("sxtb16 %0, %1" : "=r"(bytes) : "r"(bytes));
    return bytes;
}

[[gnu::always_inline]] inline std::uint32_t odd_bytes(std::uint32_t bytes) {
    asm volatile("sxtb16 %0, %1, ror #8" : "=r"(bytes) : "r"(bytes));
    return bytes;
}

/// sum + a.low·b.low + a.high·b.high. A sum stays in its register, unless it is `fresh`, and still shares
/// that with others that start from the same number.
[[gnu::always_inline]] inline std::uint32_t smlad(std::uint32_t a, std::uint32_t b, std::uint32_t sum,
                                                  bool fresh = false) {
    if (fresh)
        asm volatile("smlad %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
    else
        asm volatile("smlad %0, %1, %2, %0" : "+r"(sum) : "r"(a), "r"(b));
    return sum;
}

} // namespace foregone::kernels::int8::m4

#endif
