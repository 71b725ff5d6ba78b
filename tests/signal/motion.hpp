#pragma once

/// A model on the features of synthetic windows, which differ in offset, loudness and pitch.

#include <foregone/quantize.hpp>
#include <foregone/signal.hpp>

#include <cstddef>
#include <cstdint>

namespace motion {

namespace fg = foregone;

inline constexpr std::size_t length = 40, inputs = 2 * length;

/// A sawtooth and some noise, in counts of a 16-bit sensor.
constexpr fg::vector<std::int16_t, inputs> window(std::size_t number) {
    fg::vector<std::int16_t, inputs> x{};
    const std::size_t period = 3 + number * 5 % 23, step = 1 + (number * number * 37) % 600;
    for (std::size_t i = 0; i < inputs; ++i)
        x.cells[i] = static_cast<std::int16_t>(
            static_cast<int>(i / 2 % period * step + (i * i * 7 + number) % (i % 2 == 0 ? 5 : 401)) -
            250 * static_cast<int>(number % 7));
    return x;
}

using statistics = fg::features<fg::mean, fg::standard_deviation, fg::rms, fg::minimum, fg::maximum,
                                fg::zero_crossings, fg::bands<4>>;
using net = fg::network<fg::input<length, 2>, statistics, fg::dense<3>>;

/// In units of `counts` readings.
template <std::size_t Rows>
constexpr fg::dataset<float, Rows, inputs, 1> windows(float counts) {
    fg::dataset<float, Rows, inputs, 1> data{};
    for (std::size_t r = 0; r < Rows; ++r)
        for (std::size_t i = 0; const std::int16_t sample : window(r))
            data.rows[r].inputs.cells[i++] = static_cast<float>(sample) / counts;
    return data;
}

} // namespace motion
