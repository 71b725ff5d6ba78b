/// A core gives the compiler's scores, bit for bit.

#include "detectors.hpp"

#include <board.hpp>

namespace {

volatile float current = 4.3F;

template <const auto& Detector>
bool same_bits() {
    constexpr auto expected = Detector({1510, 201'000, 4.3F, 0.9F, 60});
    return Detector({1510, 201'000, current, 0.9F, 60}) == expected;
}

} // namespace

int main() { return same_bits<pump::in_float>() && same_bits<pump::in_int8>() ? 0 : 1; }
