// One inference of the file MODEL, from a workspace. With MEASURE, it checks the codes against the first row
// of EXPECTED, and prints the instructions and the RAM.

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

int main() {
#ifdef MEASURE
    const auto row = first_row(net, expected);
    const auto fill = [&] {
        for (std::size_t i = 0; i < net.inputs; ++i) room.inputs()[i] = row.x[i];
    };
    fill();
    const std::uint32_t instructions = board::instructions([] { infer(); });
    fill();
    const std::uint32_t stack = board::stack_bytes([] { infer(); });
    board::print(instructions, " ", sizeof room + sizeof codes + stack, " ", net.weight_bytes, " ",
                 net.multiply_accumulates);
    return codes == row.y ? 0 : 1;
#else
    infer();
    return codes[0];
#endif
}
#endif
