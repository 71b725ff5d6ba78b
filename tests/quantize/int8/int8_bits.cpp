/// On the host and on each core: the kernels give the exact sums, and a model gives the bits that the
/// constant evaluator saw.

#include "probe.hpp"

#include <board.hpp>
#include <evaluated_txt.hpp>

#include <initializer_list>

namespace fg = foregone;
namespace int8 = fg::kernels::int8;

namespace {

int failures = 0;

void check(bool passed, const char* what, long long detail = 0) {
    if (passed) return;
    board::print("failed: ", what, " ", detail);
    ++failures;
}

/// The first rounds have the extreme weights and inputs, and the inputs start at each alignment in turn.
template <std::size_t Inputs, std::size_t Units, int8::format Format = int8::native_format<Inputs>>
void check_kernel() {
    fg::random_source random{{Inputs}};
    const auto draw = [&](int round, int low) {
        return round == 0   ? low
               : round == 1 ? 127
                            : low + static_cast<int>(random.below(static_cast<unsigned>(128 - low)));
    };
    for (int round = 0; round < 24; ++round) {
        std::int8_t buffer[Inputs + 3];
        for (std::int8_t& code : buffer)
            code = static_cast<std::int8_t>(draw(round < 4 ? round / 2 : round, -128));
        const std::int8_t* const x = buffer + round % 4;

        static int8::dense_weights<Inputs, Units, Format> weights;
        std::int32_t missing[Units]{};
        for (std::size_t u = 0; u < Units; ++u) {
            int row[Inputs];
            for (std::size_t i = 0; i < Inputs; ++i)
                missing[u] += (row[i] = draw(round < 4 ? round % 2 : round, -127)) * x[i];
            weights.set(u, row);
            for (std::size_t i = 0; i < Inputs; ++i)
                check(weights(i, u) == row[i], "weight read back, inputs", Inputs);
        }
        const auto subtract = [&](std::size_t u, std::size_t, std::int32_t sum) { missing[u] -= sum; };
        if constexpr (Format == int8::native_format<Inputs>)
            int8::multiply(weights, x, subtract);
        else
            int8::multiply_with<int8::plain_kernel<Inputs>>(weights, x, subtract);
        for (const std::int32_t rest : missing) check(rest == 0, "kernel sum, inputs", Inputs);
    }
}

constexpr std::uint32_t evaluated_on_host = [] {
    std::uint32_t number = 0;
    for (const char* digit = evaluated_txt; *digit != 0; ++digit)
        number = 10 * number + static_cast<std::uint32_t>(*digit - '0');
    return number;
}();

constexpr float one_row[] = {0.5F, -1, 0.25F, 0, 0.75F};

volatile std::size_t few = probe::few.count;
volatile std::size_t thousands = probe::thousands.count;
volatile float not_a_number = __builtin_nanf("");
volatile float huge = 3e38F;
volatile float infinite = __builtin_inff();

} // namespace

int main() {
    check_kernel<3, 13>();
    check_kernel<4, 4>();
    check_kernel<5, 14>();
    check_kernel<78, 11>();
    check_kernel<1029, 5>(); // three of the M4's spans
    check_kernel<9, 9, int8::format::plain>();
    check_kernel<9, 9, int8::format::paired>();
    check_kernel<9, 9, int8::format::excess>();
    check_kernel<9, 9, int8::format::words>();

    check(fg::run_whole(probe::digesting{few}).digest == fg::run_sliced<probe::few>.digest,
          "digest of this compiler");
    check(fg::run_whole(probe::digesting{thousands}).digest == evaluated_on_host,
          "digest of the host's compiler");

    check(fg::predict<probe::quantized_graph, one_row>() == probe::quantized_graph(one_row), "predict");

    constexpr auto saturated = probe::quantized({-9, 9, -9, 0, 0});
    check(probe::quantized({-huge, huge, -huge, 0, 0}) == saturated, "saturation");
    for (const float broken : {+not_a_number, +infinite, -infinite})
        for (const float y : probe::quantized({0, 0, broken, 0, 0}))
            check(fg::math::is_nan(y), "NaN and infinities");

#ifndef __arm__ // quantising takes double, which must stay out of the images
    auto unseen = probe::model;
    asm volatile("" : : "r"(&unseen) : "memory");
    check(fg::quantize(unseen, probe::data) == probe::quantized, "quantised at run time");
#endif
    return failures;
}
