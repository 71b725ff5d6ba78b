// The two image models of MLPerf Tiny on a chip: their codes, and their RAM with the input and the stack.

#include "recorded.hpp"

#include <foregone/io/tflite.hpp>

#include <board.hpp>

#include <resnet_expected_csv.hpp>
#include <resnet_tflite.hpp>
#include <vww_expected_csv.hpp>
#include <vww_tflite.hpp>

#include <cstddef>
#include <cstdint>

namespace fg = foregone;

constexpr auto resnet = fg::import_tflite<resnet_tflite>();
constexpr auto vww = fg::import_tflite<vww_tflite>();
static_assert(resnet.multiply_accumulates == 12'501'632);
static_assert(vww.multiply_accumulates < 3'800'000, "half of the file's 7,489,664 are in dead channels");

template <class Model>
bool passes(const Model& model, const char* expected, std::size_t most_bytes) {
    const std::uint32_t bytes = board::stack_bytes([&] {
        typename Model::workspace room{};
        fg::vector<std::int8_t, Model::outputs> y;
        model.core(room, y);
        asm volatile("" ::"m"(y));
    });
    board::print(bytes, " bytes of RAM");
    return bytes <= most_bytes && gives_recorded_codes(model, expected);
}

int main() {
    constexpr std::size_t largest_tensors_of_vww = std::size_t{48} * 48 * (8 + 16);
    return passes(resnet, resnet_expected_csv, 40'000) &&
                   passes(vww, vww_expected_csv, largest_tensors_of_vww + 2048)
               ? 0
               : 1;
}
