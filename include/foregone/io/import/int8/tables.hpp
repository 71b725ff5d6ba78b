#pragma once

/// The table of a function of one code. Where TensorFlow Lite Micro has an integer kernel for it, the table
/// holds what that gives. Anything else is worked out in `float`, and rounded.

#include <foregone/io/import/folding.hpp>
#include <foregone/io/import/functions.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model.hpp>
#include <foregone/quantize/tflite/elementary.hpp>
#include <foregone/quantize/tflite/operations.hpp>
#include <foregone/quantize/tflite/softmax.hpp>

#include <cstdint>

namespace foregone::importer {

template <class T>
constexpr T activated(planned_activation function, T z) {
    const auto first = static_cast<T>(function.first), second = static_cast<T>(function.second);
    switch (function.kind) {
    case planned_activation::clip: return detail::clamped(z, first, second);
    case planned_activation::leaky_relu: return z < 0 ? z * first : z;
    case planned_activation::elu: return z < 0 ? first * elu::value(z) : z;
    case planned_activation::sigmoid: return sigmoid::value(z);
    case planned_activation::tanh: return tanh::value(z);
    case planned_activation::gelu: return gelu::value(z);
    case planned_activation::gelu_tanh: return gelu_tanh::value(z);
    case planned_activation::silu: return silu::value(z);
    case planned_activation::softplus: return softplus::value(z);
    case planned_activation::hard_sigmoid:
        return detail::clamped<T>(FOREGONE_UNFUSED(z * first) + second, 0, 1);
    case planned_activation::hard_swish: return hard_swish::value(z);
    case planned_activation::square: return square::value(z);
    case planned_activation::square_root: return square_root::value(detail::larger<T>(z, 0));
    case planned_activation::inverse_square_root: return inverse_square_root::value(detail::larger<T>(z, 0));
    case planned_activation::exponential: return exponential::value(z);
    case planned_activation::reciprocal: return reciprocal::value(z);
    case planned_activation::logarithm: return logarithm::value(detail::larger<T>(z, 0));
    default: return z;
    }
}

/// The range of codes that a clip leaves.
constexpr tflite::code_range range_within(planned_activation clip, affine_coding codes) {
    const auto zero_point = static_cast<std::int8_t>(codes.zero_point);
    if (clip.kind != planned_activation::clip) return {zero_point};
    return {zero_point, codes.encode(clip.first), codes.encode(clip.second)};
}

/// x·relu6(x + 3) / 6 in 16 bits, for x as a distance from its zero point.
constexpr std::int32_t hard_swish_level(std::int32_t x, float input_scale, float output_scale) {
    const auto held = [](std::int64_t value) {
        return static_cast<std::int32_t>(detail::clamped<std::int64_t>(value, INT16_MIN, INT16_MAX));
    };
    const auto times = [&](std::int32_t value, tflite::factor by) {
        return (value * held((std::int64_t{by.multiplier} + (1 << 15)) >> 16) + (1 << 14)) >> 15;
    };
    const float fine_scale = input_scale / 128;
    const auto to_output = tflite::factor::of(static_cast<double>(fine_scale / output_scale));
    const auto to_gate = tflite::factor::of(static_cast<double>(fine_scale / (3.0F / 32768)));
    std::int32_t gate =
        times(to_gate.shift > 0 ? held(std::int64_t{x} << (to_gate.shift + 6)) : x * 128, to_gate);
    gate = to_gate.shift > 0 ? held(2 * std::int64_t{gate}) : tflite::rounding_shift(gate, -to_gate.shift);
    const std::int32_t gated = ((gate + (1 << 15)) >> 1) * times(x * 128, to_output) / (1 << 15);
    return to_output.shift > 0 ? tflite::saturating_shift(gated, to_output.shift)
                               : tflite::rounding_shift(gated, -to_output.shift);
}

template <class Byte, class Real = double>
constexpr void fill_table(std::int8_t (&table)[256], const file_pair<Byte>& files, const layer_list& list,
                          const planned_layer& layer, plan_fault& found) {
    using tflite::factor;
    const affine_coding in = layer.codings[0], out = layer.output_coding;
    const int count = layer.last - layer.first - 1; // The last operation is the `quantise`.
    const planned_activation only = count == 1 ? list.main_of(layer).activation : planned_activation{};
    const tflite::code_range codes = range_within(only, out);
    const factor requantised =
        factor::of(count == 0 ? tflite::ratio(in, out) : static_cast<double>(in.scale / out.scale));
    const factor into_q4 = factor::of(static_cast<double>(in.scale) * (1 << 27));

    const factor leak = factor::of(static_cast<double>(
        in.scale * static_cast<float>(detail::clamped<double>(only.first, -0x1p20, 0x1p20)) / out.scale));
    const factor from_q11 = factor::of(0x1p-20 / static_cast<double>(math::sqrt(in.scale) * out.scale));
    // TensorFlow makes tables of these, with a product in place of the quotient.
    const bool tabulated =
        only.kind == planned_activation::gelu || only.kind == planned_activation::gelu_tanh ||
        only.kind == planned_activation::exponential || only.kind == planned_activation::logarithm;

    const auto code_for = [&](std::int32_t x) {
        const bool saturates = (x < 0 ? -x : x) >= tflite::input_radius(into_q4, 4);
        const auto extreme = static_cast<std::int8_t>(x > 0 ? INT8_MAX : INT8_MIN);
        if (count == 0 || only.kind == planned_activation::clip ||
            (only.kind == planned_activation::leaky_relu && x >= 0))
            return codes(requantised(x));
        if (only.kind == planned_activation::leaky_relu && math::magnitude(only.first) < 0x1p20)
            return codes(leak(x));
        if (only.kind == planned_activation::inverse_square_root)
            return x <= 0 ? std::int8_t{INT8_MAX} : codes(from_q11(tflite::inverse_square_root(x)));
        if (only.kind == planned_activation::sigmoid && out == tflite::probability)
            return saturates ? extreme : codes(tflite::rounding_shift(tflite::logistic(into_q4(x)), 23));
        if (only.kind == planned_activation::tanh && out == affine_coding{1.0F / 128, 0})
            return saturates ? extreme
                             : codes(tflite::rounding_shift(tflite::hyperbolic_tangent(into_q4(x)), 24));
        if (only.kind == planned_activation::hard_swish)
            return codes(hard_swish_level(x, in.scale, out.scale));

        auto real = static_cast<Real>(in.decode(x + in.zero_point));
        for (int at = layer.first; at < layer.first + count; ++at) {
            const operation& next = *list.operations[at];
            const affine line = next.is_columnwise() ? fold(files, list, at, at + 1, 0, found) : affine{1, 0};
            real = activated(next.activation, FOREGONE_UNFUSED(real * line.scale) + line.shift);
            real = detail::clamped(real, -open_end, open_end);
        }
        if (!tabulated) return out.encode(real);
        const double steps =
            static_cast<double>(static_cast<float>(real)) * static_cast<double>(1 / out.scale);
        return affine_coding{1, out.zero_point}.encode(detail::clamped(steps, -open_end, open_end));
    };
    for (int code = INT8_MIN; code <= INT8_MAX; ++code)
        table[code - INT8_MIN] = code_for(code - in.zero_point);
}

} // namespace foregone::importer
