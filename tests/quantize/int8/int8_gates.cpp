/// In a host's lanes, the arithmetic of a recurrent layer gives what it gives for one number at a time.

#include "../../firmware/expect.hpp"

#include <foregone/math/random.hpp>
#include <foregone/quantize/int8/recurrent.hpp>

#include <board.hpp>

namespace fg = foregone;
using gates = fg::fixed_point_gates;

int main() {
    constexpr std::size_t width = 13; // eight lanes, four and one
    fg::random_source random{{1}};
    const auto up_to = [&](unsigned bits) {
        const std::uint32_t size = 1U << random.below(bits + 1);
        return static_cast<std::int32_t>(std::int64_t{random.below(size + size)} - size);
    };
    for (int round = 0; round < 5000; ++round) {
        std::int32_t z[width], found[width];
        std::int16_t gate[width];
        for (std::size_t c = 0; c < width; ++c)
            z[c] = up_to(29), gate[c] = static_cast<std::int16_t>(up_to(15));
        gates::map<width>(+found, [](auto sum) { return gates::tanh(sum); }, +z);
        for (std::size_t c = 0; c < width; ++c) expect(found[c] == gates::tanh(z[c]), "tanh");
        gates::map<width>(+found, [](auto sum) { return gates::sigmoid(sum); }, +z);
        for (std::size_t c = 0; c < width; ++c)
            expect(found[c] == (32768 + gates::tanh(z[c] / 2)) / 2, "sigmoid");
        gates::map<width>(+found, [](auto one, auto other) { return gates::times(one, other); }, +gate, +z);
        for (std::size_t c = 0; c < width; ++c)
            expect(found[c] == (std::int64_t{gate[c]} * z[c] + 16384) >> 15, "product");

        fg::gate_sums<6, width> product;
        std::int8_t x[6];
        std::int64_t sums[width]{};
        for (std::int8_t& code : x) code = static_cast<std::int8_t>(up_to(7));
        for (std::size_t s = 0; s < width; ++s) {
            int row[6];
            for (std::size_t i = 0; i < 6; ++i) row[i] = up_to(7) | 1, sums[s] += std::int64_t{row[i]} * x[i];
            product.weights.set(s, row);
            product.multipliers[s] = static_cast<std::uint16_t>(up_to(16));
            product.shifts[s] = static_cast<std::uint8_t>(up_to(8));
            product.biases[s] = up_to(30);
        }
        product.run(x, found);
        for (std::size_t s = 0; s < width; ++s) {
            const std::int64_t level =
                (sums[s] * product.multipliers[s] >> product.shifts[s] % 64) + product.biases[s];
            expect(found[s] == fg::detail::clamped<std::int64_t>(level, -product.limit, product.limit),
                   "level");
        }
    }
    return failures;
}
