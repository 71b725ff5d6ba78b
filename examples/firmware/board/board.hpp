#pragma once

/// What a program needs of an emulated Cortex-M or RISC-V board: printing, one interrupt, and measuring.

#include <concepts>
#include <cstdint>

namespace board {

void write(const char* text);
void write(long long number);
void write(std::integral auto number) { write(static_cast<long long>(number)); }

/// Writes texts and whole numbers, then ends the line.
void print(const auto&... parts) {
    (write(parts), ...);
    write("\n");
}

/// Raises the interrupt that a sensor would, and returns once `on_sensor_interrupt` has run.
void raise_sensor_interrupt();

/// The instructions that `work(context)` executes beyond those of an empty function. They are exact under
/// QEMU up to five million, and they are not cycles on a chip.
std::uint32_t count_instructions(void (*work)(const void*), const void* context);

/// The most stack that `work(context)` uses, in bytes.
std::uint32_t count_stack_bytes(void (*work)(const void*), const void* context);

template <std::invocable Work>
std::uint32_t instructions(const Work& work) {
    return count_instructions([](const void* context) { (*static_cast<const Work*>(context))(); }, &work);
}

template <std::invocable Work>
std::uint32_t stack_bytes(const Work& work) {
    return count_stack_bytes([](const void* context) { (*static_cast<const Work*>(context))(); }, &work);
}

} // namespace board

/// A program that raises the interrupt defines this.
extern "C" void on_sensor_interrupt();
