/// Prints the instructions of one inference: through `core`, by a plain loop, with `core` in RAM, from
/// raw readings to scaled integers, and from floats to floats. Then those of encoding the readings alone.

#include "../../quantize/textbook.hpp"
#include "shapes.hpp"

#include <board.hpp>

namespace {

constexpr auto quantized = fg::quantize<model, data>();
constexpr auto core = quantized.core;

constexpr auto sensor = fg::integer_only<quantized, fg::scales{.inputs = 2000, .outputs = 1000}>();

fg::vector<std::int16_t, net::inputs> readings;
fg::vector<std::int32_t, net::outputs> scaled;
fg::vector<float, net::inputs> values;
fg::vector<float, net::outputs> reals;
fg::vector<std::int8_t, net::inputs> codes;
fg::vector<decltype(core)::code, net::outputs> outputs, expected;
std::remove_const_t<decltype(core)> in_ram = core;

/// The compiler may fold the plain loop's weights into the code too, unless they are many.
template <const auto& Core>
std::uint32_t count_plain_loop() {
    if constexpr (net::multiply_accumulates < 5000) {
        static constexpr textbook::network plain{Core};
        return board::instructions([] { expected = plain(codes); });
    } else {
        const textbook::network plain{in_ram};
        return board::instructions([&] { expected = plain(codes); });
    }
}

} // namespace

int main() {
    for (std::size_t i = 0; i < net::inputs; ++i) {
        readings[i] = static_cast<std::int16_t>(2000 * data.rows[0].inputs[i]);
        values[i] = static_cast<float>(data.rows[0].inputs[i]);
    }
    asm volatile(""
                 :
                 : "r"(&readings), "r"(&values), "r"(&reals), "r"(&codes), "r"(&scaled), "r"(&in_ram)
                 : "memory");

    const auto encoding = board::instructions([] { sensor.input_codings.encode(+readings.cells, codes); });
    const auto plain = count_plain_loop<core>();
    const auto from_flash = board::instructions([] { core(codes, outputs); });
    const bool same = outputs == expected;
    const auto from_ram = board::instructions([] { in_ram(codes, outputs); });
    const auto from_readings = board::instructions([] { scaled = sensor(readings); });
    const auto from_floats = board::instructions([] { reals = quantized(values); });
    board::print(from_flash, " ", plain, " ", from_ram, " ", from_readings, " ", from_floats, " ", encoding);
    return same && outputs == expected ? 0 : 1;
}
