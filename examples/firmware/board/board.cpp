/// Start-up code and board.hpp for any Cortex-M, and for RISC-V. It prints and exits by semihosting, through
/// QEMU or a debugger.

#include "board.hpp"

#ifdef __riscv
#include "riscv.hpp"
#else
#include "cortex_m.hpp"
#endif

using std::uint32_t;
using std::uintptr_t;

// From memory.ld.
extern "C" uint32_t data_source[], data_start[], data_end[], bss_start[], bss_end[];
extern "C" const handler constructors_start[], constructors_end[];

/// C++ does not allow `main` to be called by its name.
int program() asm("main");

namespace {

[[noreturn]] void stop(bool success) {
    constexpr uintptr_t application_exit = 0x20026;
    constexpr uintptr_t run_time_error = 0x20023;
    for (;;) core::ask_host(request::exit, success ? application_exit : run_time_error);
}

} // namespace

extern "C" void reset() {
    core::prepare();
    const uint32_t* source = data_source;
    for (volatile uint32_t* cell = data_start; cell != +data_end; ++cell) *cell = *source++;
    for (volatile uint32_t* cell = bss_start; cell != +bss_end; ++cell) *cell = 0;
    for (const handler* each = constructors_start; each != +constructors_end; ++each) (*each)();
    stop(program() == 0);
}

extern "C" void fault() {
    board::write("fault\n");
    stop(false);
}

extern "C" [[gnu::weak, gnu::alias("fault")]] void on_sensor_interrupt();

void board::write(const char* text) {
    asm volatile("" ::"r"(text) : "memory");
    core::ask_host(request::write_text, reinterpret_cast<uintptr_t>(text));
}

void board::write(long long number) {
    char text[21];
    char* first = text + sizeof text;
    *--first = '\0';
    auto rest = static_cast<unsigned long long>(number);
    if (number < 0) rest = -rest;
    do *--first = static_cast<char>('0' + rest % 10);
    while ((rest /= 10) != 0);
    if (number < 0) *--first = '-';
    write(first);
}

void board::raise_sensor_interrupt() { core::raise_sensor_interrupt(); }

uint32_t board::count_instructions(void (*work)(const void*), const void* context) {
    return core::instructions_of(work, context) - core::instructions_of([](const void*) {}, nullptr);
}

/// Paints the free stack, and looks for the lowest word that the work changed.
uint32_t board::count_stack_bytes(void (*work)(const void*), const void* context) {
    constexpr uint32_t paint = 0xC0DEFACE;
    const uint32_t* const top = core::stack_pointer();
    volatile uint32_t* cell = bss_end;
    for (; cell != top; ++cell) *cell = paint;
    work(context);
    for (cell = bss_end; cell != top && *cell == paint;) ++cell;
    return static_cast<uint32_t>(top - cell) * uint32_t{sizeof paint};
}
