/// From readings to outputs through statistics and bands, in an image that has no floating point.

#include "../firmware/expect.hpp"
#include "motion.hpp"

namespace {

namespace fg = foregone;

constexpr auto model = motion::net::random();
constexpr auto data = motion::windows<12>(1);
constexpr auto quantized = fg::quantize<model, data>();
constexpr auto sensor = fg::integer_only<quantized>();

constexpr auto readings = motion::window(5);
constexpr auto expected = fg::predict<sensor, readings>();

} // namespace

int main() {
    const auto* volatile unknown = &readings;
    expect(sensor(*unknown) == expected, "the chip has the compiler's outputs");
    return failures;
}
