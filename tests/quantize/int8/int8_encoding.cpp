/// Whole rows get the codes that each input gets from the definition, whichever kernel the core has for them.

#include "../../firmware/expect.hpp"

#include <foregone/math/random.hpp>
#include <foregone/quantize/int8/fixed_point.hpp>

#include <board.hpp>

#include <limits>

namespace fg = foregone;

namespace {

fg::random_source generator{{1}};

/// Up to about ±2^bits, with small numbers as likely as large ones.
double any_size(unsigned bits) {
    return generator.uniform(-1.0, 1.0) * static_cast<double>(std::int64_t{1} << generator.below(bits + 1));
}

fg::input_coding<float> draw_column(unsigned bits) {
    const double low = any_size(bits);
    return fg::input_coding<float>::spanning(
        low, generator.below(9) == 0 ? low : low + fg::math::magnitude(any_size(bits)));
}

/// Half of them are in or near the range.
double draw_input(double low, double high, unsigned bits) {
    return generator.below(2) == 0 ? any_size(bits) : low + generator.uniform(-0.125, 1.125) * (high - low);
}

template <class Reading, std::size_t Width, std::size_t Period = Width>
void check_readings() {
    using limits = std::numeric_limits<Reading>;
    int short_rows = 0;
    for (unsigned round = 0; round < 200; ++round) {
        fg::row_codings<fg::reading_coding, Width, Period> row;
        bool all_short = true;
        for (auto& column : row) {
            column = fg::reading_coding::of(draw_column(12 + round % 8), 1);
            all_short = all_short && column.is_short();
        }
        for (auto& column : row) column.all_short = all_short;
        short_rows += all_short;

        Reading room[Width + 1];
        Reading* const x = room + round % 2;
        for (std::size_t i = 0; i < Width; ++i)
            x[i] = static_cast<Reading>(fg::detail::clamped<double>(
                draw_input(row[i].low, row[i].low + row[i].span, 34), limits::min(), limits::max()));
        fg::vector<std::int8_t, Width + 1> codes{};
        row.encode(x, codes);
        for (std::size_t i = 0; i < Width; ++i) {
            const auto above = fg::detail::clamped<std::int64_t>(
                (std::int64_t{x[i]} - row[i].low) >> row[i].drop, 0, row[i].span);
            const std::int64_t code = (above * row[i].gain + std::int64_t{row[i].start} * 65536) >> 22;
            expect(codes[i] == fg::detail::clamped<std::int64_t>(code, -128, 127), "the code of a reading");
        }
        expect(codes[Width] == 0, "nothing is written past the codes");
    }
    expect(short_rows > 50 && short_rows < 190, "both kinds of row were tried");
}

template <std::size_t Width, std::size_t Period = Width>
void check_floats() {
    using limits = std::numeric_limits<float>;
    constexpr float odd_ones[] = {limits::max(), -limits::max(), limits::infinity(), -limits::infinity(),
                                  limits::quiet_NaN()};
    for (unsigned round = 0; round < 200; ++round) {
        fg::row_codings<fg::input_coding<float>, Width, Period> row;
        for (auto& column : row) column = draw_column(20);
        float x[Width];
        for (std::size_t i = 0; i < Width; ++i)
            x[i] = static_cast<float>(
                draw_input(static_cast<double>(row[i].low), static_cast<double>(row[i].high), round % 4 * 8));
        const unsigned odd = round % 9;
        if (odd < 5) x[generator.below(Width)] = odd_ones[odd];

        fg::vector<std::int8_t, Width + 1> codes{};
        bool finite = true;
        row.encode(x, codes, finite);
        for (std::size_t i = 0; i < Width; ++i)
            expect(codes[i] == row[i].encode(x[i]), "the code of a float");
        expect(finite == (odd < 2 || odd >= 5), "only NaN and infinities are not finite");
        expect(codes[Width] == 0, "nothing is written past the codes");
    }
}

} // namespace

int main() {
    check_readings<std::int16_t, 35>();
    check_readings<std::int16_t, 12, 3>();
    check_readings<std::uint16_t, 4>();
    check_readings<std::int32_t, 17>();
    check_floats<35>();
    check_floats<10, 5>();
    return failures;
}
