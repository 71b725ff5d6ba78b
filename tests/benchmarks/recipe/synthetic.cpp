// synthetic <rows>: prints a CSV file of 20 readings with four decimals, and the one of four classes that the
// first eight decide.
#include <foregone/math/random.hpp>
#include <foregone/math/vector.hpp>

#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace fg = foregone;

int main(int count, char** arguments) {
    if (count != 2) return 2;
    constexpr const char* classes[] = {"idle", "lifting", "moving", "stalled"};
    for (int c = 1; c <= 20; ++c) std::printf("reading %d,", c);
    std::puts("state");

    fg::random_source random{fg::seed{}};
    for (unsigned long rows = std::strtoul(arguments[1], nullptr, 10); rows > 0; --rows) {
        char line[256], *end = line;
        fg::vector<double, 4> scores{};
        for (std::size_t c = 0; c < 20; ++c) {
            const double reading = random.uniform(-10.0, 10.0);
            if (c < 8) scores[c % 4] += c < 4 ? reading : reading * reading / 10;
            end = std::to_chars(end, line + 200, reading, std::chars_format::fixed, 4).ptr;
            *end++ = ',';
        }
        std::fwrite(line, 1, static_cast<std::size_t>(end - line), stdout);
        std::puts(classes[fg::argmax(scores)]);
    }
}
