/// An RTOS may keep its own pointer in r9, and position-independent code its base in r9 or r10. An interrupt
/// handler then relies on it at any moment, so a kernel may not even borrow it.

#include <foregone/kernels/int8/dense.hpp>

#include <cstdint>

#ifndef RESERVED
#define RESERVED r9
#endif
#define QUOTED(text) #text
#define NAME_OF(reserved) QUOTED(reserved)

namespace int8 = foregone::kernels::int8;

int main() {
    // Everything is on the stack, as this board sets up no base for position-independent data.
    constexpr std::size_t inputs = 18, units = 5;
    int8::dense_weights<inputs, units> weights;
    std::int8_t x[inputs];
    for (std::int8_t& input : x) input = -2;
    for (std::int8_t& weight : weights.bytes) weight = 3;

    std::int32_t total = 0;
    std::uint32_t kept = 0;
    asm volatile("mov " NAME_OF(RESERVED) ", #123" ::"r"(&weights), "r"(x) : "memory");
    int8::multiply(weights, x, [&](std::size_t, std::size_t, std::int32_t sum) { total += sum; });
    asm volatile("mov %0, " NAME_OF(RESERVED) : "=r"(kept) : "r"(total));
    return kept == 123 && total == -6 * std::int32_t{inputs * units} ? 0 : 1;
}
