#pragma once

/// TensorFlow Lite's softmax and its logarithm, as operations like those of operations.hpp.

#include <foregone/math/ordering.hpp>
#include <foregone/quantize/tflite/coding.hpp>
#include <foregone/quantize/tflite/elementary.hpp>
#include <foregone/quantize/tflite/fixed_point.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::tflite {

/// The codings of their outputs.
inline constexpr affine_coding probability{1.0F / 256, INT8_MIN}, log_probability{1.0F / 16, INT8_MAX};

/// The sum of the exponentials is in Q12, which so many of them cannot overflow.
inline constexpr std::size_t widest_softmax = 4095;

/// Over the channels of each position, which is a part.
template <class Layer, bool Logarithm = false>
struct softmax {
    static constexpr const char* name = Logarithm ? "tflite_log_softmax" : "tflite_softmax";
    static constexpr std::size_t channels = Layer::input_shape::channels,
                                 parts = Layer::input_shape::positions;
    static constexpr steps part_cost = 250 * steps{channels};

    factor into_q5; ///< from a difference of codes

    constexpr void run(const std::int8_t* x, std::int8_t* y, std::size_t first = 0,
                       std::size_t last = parts) const {
        for (; first < last; ++first) run_at(x + first * channels, y + first * channels);
    }

    static constexpr void visit(auto& self, auto& walk) {
        walk.rows_of_one(self.into_q5.multiplier, self.into_q5.shift);
    }
    friend constexpr bool operator==(const softmax&, const softmax&) = default;

private:
    constexpr void run_at(const std::int8_t* x, std::int8_t* y) const {
        const std::int32_t radius = input_radius(into_q5, 5);
        std::int8_t top = INT8_MIN;
        for (std::size_t c = 0; c < channels; ++c) top = detail::larger(top, x[c]);
        const auto power = [&](std::size_t c) {
            return top - x[c] > radius ? 0 : exponential(into_q5(x[c] - top), 5);
        };
        std::int32_t sum = 0;
        for (std::size_t c = 0; c < channels; ++c) sum += rounding_shift(power(c), 12);

        if constexpr (Logarithm) {
            // From −16 down, every code is the lowest.
            constexpr std::int32_t lowest = -16 << 26;
            const std::int32_t log_of_sum = logarithm(sum);
            for (std::size_t c = 0; c < channels; ++c) {
                const std::int32_t below =
                    top - x[c] > radius ? lowest : detail::larger(into_q5(x[c] - top), lowest);
                y[c] = code_range{INT8_MAX}(rounding_shift(below - log_of_sum, 22));
            }
        } else {
            // The sum is 2^doublings·(1 + fraction).
            int doublings = 11;
            for (; sum < 1 << 30; sum *= 2) --doublings;
            const std::int32_t share = reciprocal(2 * (sum - (1 << 30)));
            for (std::size_t c = 0; c < channels; ++c)
                y[c] = code_range{INT8_MIN}(
                    doublings > 8 ? 0 : rounding_shift(high_product(share, power(c)), doublings + 23));
        }
    }
};

} // namespace foregone::tflite
