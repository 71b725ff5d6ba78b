/// An integer-only detector on a core. The image is checked to hold no floating point.

#include "detectors.hpp"

#include <board.hpp>

namespace {

volatile std::int32_t current = 4300;

} // namespace

int main() {
    constexpr auto expected = pump::in_integers({1'510'000, 201'000'000, 4300, 900, 60'000});
    static_assert(expected.anomalous);
    return pump::in_integers({1'510'000, 201'000'000, current, 900, 60'000}) == expected ? 0 : 1;
}
