#pragma once

/// The part of board.cpp that is particular to a Cortex-M: the vector table, semihosting and SysTick.

#include "start_up.hpp"

namespace core {

using std::uint32_t;
using std::uintptr_t;

enum system_register : uintptr_t {
    tick_control = 0xE000E010,
    tick_reload = 0xE000E014,
    tick_count = 0xE000E018,
    interrupt_enable = 0xE000E100,
    interrupt_pending = 0xE000E200,
    coprocessor_access = 0xE000ED88,
};

inline volatile uint32_t& at(system_register address) {
    return *reinterpret_cast<volatile uint32_t*>(address); // NOLINT(performance-no-int-to-ptr)
}

[[gnu::naked, gnu::noinline]] inline void ask_host(request /*r0*/, uintptr_t /*r1*/) {
    asm("bkpt 0xab\n bx lr");
}
[[gnu::naked, gnu::noinline]] inline uint32_t* stack_pointer() { asm("mov r0, sp\n bx lr"); }

inline void synchronise() { asm volatile("dsb\n isb" ::: "memory"); }

inline void prepare() {
#ifdef __ARM_FP
    at(coprocessor_access) = 0xFU << 20;
    synchronise();
#endif
}

inline void raise_sensor_interrupt() {
    at(interrupt_enable) = 1;
    at(interrupt_pending) = 1;
    synchronise();
}

inline constexpr uint32_t tick_period = 1U << 24;
inline volatile uint32_t tick_periods = 0;

inline void on_tick_period() { tick_periods = tick_periods + 1; }

[[gnu::noinline]] inline std::uint64_t ticks_of(void (*work)(const void*), const void* context) {
    asm("" : "+r"(work)); // so that the empty function is called like any other
    at(tick_reload) = tick_period - 1;
    at(tick_count) = 0;
    at(tick_control) = 7; // count the processor's clock, and interrupt at zero
    while (at(tick_count) == 0) {
    }
    tick_periods = 0;
    const uint32_t before = at(tick_count);
    work(context);
    const uint32_t after = at(tick_count);
    at(tick_control) = 0;
    return std::uint64_t{tick_periods} * tick_period + before - after;
}

inline uint32_t instructions_of(void (*work)(const void*), const void* context) {
    constexpr auto ticks_per_thousand = static_cast<uint32_t>(BOARD_CLOCK_HZ * 128ULL / 1'000'000);
    return static_cast<uint32_t>((ticks_of(work, context) * 1000 + ticks_per_thousand / 2) /
                                 ticks_per_thousand);
}

// clang-format off
[[gnu::used, gnu::section(".vectors")]] constexpr handler vectors[] = {
    reset, fault, fault, fault, fault, fault, fault, fault, fault, fault, fault, fault, fault, fault,
    on_tick_period, on_sensor_interrupt};
// clang-format on

} // namespace core
