// One inference of the file in <model.hpp>, from a workspace. With MEASURE, it checks the codes against the
// first row of <expected.hpp>, marks the inference for m4_cycles.c, and prints the RAM.

#include <foregone/io/tflite.hpp>

#include "../../tflite/recorded.hpp"

#include <board.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#ifdef WITHOUT_MODEL
int main() { return 0; }
#else
#include <expected.hpp>
#include <model.hpp>

namespace fg = foregone;

constexpr auto net = fg::import_tflite<model>();

std::remove_const_t<decltype(net)>::workspace room;
fg::vector<std::int8_t, net.outputs> codes;

[[gnu::noinline]] void infer() { net.core(room, codes); }

#ifdef MEASURE
extern "C" [[gnu::naked, gnu::noinline]] void mark() { asm volatile("sev; bx lr"); }

int main() {
    const auto row = first_row(net, expected);
    const auto fill = [&] {
        for (std::size_t i = 0; i < net.inputs; ++i) room.inputs()[i] = row.x[i];
    };
    fill();
    const std::uint32_t stack = board::stack_bytes([] { infer(); });
    fill();
    asm volatile("bl mark" ::: "lr", "memory");
    infer();
    asm volatile("bl mark" ::: "lr", "memory");
    board::print(sizeof room + sizeof codes + stack, " ", net.multiply_accumulates);
    return codes == row.y ? 0 : 1;
}
#else
int main() {
    infer();
    return codes[0];
}
#endif
#endif
