#pragma once

/// The part of board.cpp that is particular to 32-bit RISC-V in machine mode, on QEMU's `virt` board.

#include "start_up.hpp"

#include <cstddef>

namespace core {

using std::uint32_t;
using std::uintptr_t;

/// Control registers are an extension to the assembler, but the compiler's libraries do not go by its name.
#define BOARD_CSR(instruction) ".option push\n .option arch, +zicsr\n " instruction "\n .option pop"

[[gnu::naked, gnu::used, gnu::section(".start")]] static void start() { asm("la sp, stack_end\n j reset"); }

/// The host knows a request by the two instructions round `ebreak`, uncompressed and in one page.
[[gnu::naked, gnu::noinline, gnu::aligned(16)]] inline void ask_host(request /*a0*/, uintptr_t /*a1*/) {
    asm(".option push\n .option norvc\n slli zero, zero, 31\n ebreak\n srai zero, zero, 7\n .option pop\n "
        "ret");
}
[[gnu::naked, gnu::noinline]] inline uint32_t* stack_pointer() { asm("mv a0, sp\n ret"); }

/// The software interrupt stands in for the sensor's.
inline constexpr uint32_t software_interrupt = 3;
inline volatile uint32_t& interrupt_pending() { return *reinterpret_cast<volatile uint32_t*>(0x2000000); }

[[gnu::interrupt, gnu::aligned(4)]] inline void on_trap() {
    uint32_t cause = 0;
    asm volatile(BOARD_CSR("csrr %0, mcause") : "=r"(cause));
    if (cause != (1U << 31 | software_interrupt)) fault();
    interrupt_pending() = 0;
    on_sensor_interrupt();
}

inline void prepare() {
    constexpr uint32_t interrupts_on = 1U << 3;
    constexpr uint32_t floating_point_on = 1U << 13;
    asm volatile(BOARD_CSR("csrw mtvec, %0\n csrw mie, %1\n csrs mstatus, %2")
                 :
                 : "r"(on_trap), "r"(1U << software_interrupt), "r"(interrupts_on | floating_point_on));
}

inline void raise_sensor_interrupt() {
    interrupt_pending() = 1;
    while (interrupt_pending() != 0) {
    }
    asm volatile("" ::: "memory");
}

[[gnu::noinline]] inline uint32_t instructions_of(void (*work)(const void*), const void* context) {
    uint32_t before = 0;
    uint32_t after = 0;
    // `work` is an operand so that the empty function is called like any other.
    asm volatile(BOARD_CSR("csrr %0, minstret") : "=r"(before), "+r"(work)::"memory");
    work(context);
    asm volatile(BOARD_CSR("csrr %0, minstret") : "=r"(after)::"memory");
    return after - before;
}

#undef BOARD_CSR

} // namespace core

// The compiler may call these four of the C library, which Debian's compiler lacks. `volatile` keeps it from
// turning their loops back into calls.
extern "C" {

[[gnu::weak]] void* memmove(void* to, const void* from, std::size_t bytes) {
    const auto copy = [&]<class Unit>(Unit) {
        using unit [[gnu::may_alias]] = Unit;
        auto* const target = static_cast<volatile unit*>(to);
        const auto* const source = static_cast<const unit*>(from);
        const std::size_t count = bytes / sizeof(Unit);
        if (to < from)
            for (std::size_t i = 0; i < count; ++i) target[i] = source[i];
        else
            for (std::size_t i = count; i-- > 0;) target[i] = source[i];
    };
    const bool in_words =
        (reinterpret_cast<std::size_t>(to) | reinterpret_cast<std::size_t>(from) | bytes) % 4 == 0;
    in_words ? copy(std::uint32_t{}) : copy(char{});
    return to;
}

[[gnu::weak]] void* memcpy(void* to, const void* from, std::size_t bytes) { return memmove(to, from, bytes); }

[[gnu::weak]] void* memset(void* to, int value, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i) static_cast<volatile char*>(to)[i] = static_cast<char>(value);
    return to;
}

[[gnu::weak]] int memcmp(const void* left, const void* right, std::size_t bytes) {
    using byte = const volatile unsigned char;
    for (std::size_t i = 0; i < bytes; ++i)
        if (const int difference = static_cast<byte*>(left)[i] - static_cast<byte*>(right)[i])
            return difference;
    return 0;
}
}
