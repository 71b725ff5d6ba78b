#pragma once

/// The compiler's detectors for the pump, in float, int8 and integers.

#include "synthetic.hpp"

#include <foregone/anomaly.hpp>

namespace pump {

inline constexpr auto normal = log<60>(fg::seed{1});
inline constexpr fg::scales thousandths{.inputs = 1000, .outputs = 1'000'000};

inline constexpr auto in_float = fg::make_detector<autoencoder, normal, fg::false_alarms{0.1}>();
inline constexpr auto in_int8 = fg::quantize<in_float, normal>();
inline constexpr auto in_integers = fg::integer_only<in_int8, thousandths>();

} // namespace pump
