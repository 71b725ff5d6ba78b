/// The board's measurements, against work of a known size.

#include <board.hpp>

namespace {

volatile int interrupts = 41;

#ifdef __riscv
[[gnu::naked]] void spin_100(const void*) { asm("li a0, 100\n 1: addi a0, a0, -1\n bnez a0, 1b\n ret"); }
[[gnu::naked]] void spin_long(const void*) { asm("li a0, 1 << 22\n 1: addi a0, a0, -1\n bnez a0, 1b\n ret"); }
[[gnu::naked]] void use_400_bytes(const void*) { asm("sw a0, -400(sp)\n ret"); }
#else
/// Two instructions a turn, and one more than an empty function.
[[gnu::naked]] void spin_100(const void*) {
    asm(".syntax unified\n movs r0, #100\n 1: subs r0, #1\n bne 1b\n bx lr");
}

/// 2²² turns: the tick counter wraps.
[[gnu::naked]] void spin_long(const void*) {
    asm(".syntax unified\n movs r0, #1\n lsls r0, #22\n 1: subs r0, #1\n bne 1b\n bx lr");
}

[[gnu::naked]] void use_400_bytes(const void*) { asm("sub sp, #400\n str r0, [sp]\n add sp, #400\n bx lr"); }
#endif

} // namespace

void on_sensor_interrupt() { interrupts = interrupts + 1; }

int main() {
    board::raise_sensor_interrupt();
    const auto few = board::count_instructions(spin_100, nullptr);
    const auto many = board::count_instructions(spin_long, nullptr);
    const auto stack = board::count_stack_bytes(use_400_bytes, nullptr);
    board::print(few, " and ", many, " instructions, ", stack, " bytes, ", -interrupts);
    return few == 201 && many >> 6 == 1 << 17 && stack == 400 && interrupts == 42 ? 0 : 1;
}
