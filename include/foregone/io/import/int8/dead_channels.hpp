#pragma once

/// The two ways in which one layer shows a channel to be dead: it gives a constant there, or it ignores it.

#include <foregone/io/import/int8/channels.hpp>
#include <foregone/io/import/int8/parameters.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/tflite/fixed_point.hpp>
#include <foregone/support/slicing.hpp>

#include <cstdint>

namespace foregone::importer {

/// Whether some of a layer's `weights` are all zero.
template <class Byte>
constexpr bool all_zero(const int8_reader<Byte>& reader, const tensor& weights, steps& budget) {
    const tensor::axis run = weights.rank > 0 ? weights.last_axis() : tensor::axis{1, 0};
    const Byte* const bytes = reader.files[weights.file].first;
    const auto zero = static_cast<Byte>(reader.list.main_of(reader.layer).quantised.zero_point);
    for (int k = 0, all = volume(weights.shape()); k < all; k += run.size) {
        int at = weights.position(k), left = run.size;
        while (left > 0 && bytes[at] == zero) at += run.stride, --left;
        budget -= 40 + 3 * (run.size - left);
        if (left > 0) return false;
    }
    return true;
}

/// The code that a channel has for every input, or else `alive`. `given` says the same of the channel that a
/// layer without mixing reads.
template <class Byte>
constexpr int constant_output(int8_reader<Byte> reader, int channel, int given, steps& budget) {
    const planned_layer& layer = reader.layer;
    const operation& main = reader.list.main_of(layer);
    const bool reads_zero = given == layer.codings[0].zero_point;
    if (layer.kind == planned_layer::average_pool && is_mean(reader.list, layer))
        return reads_zero ? reader.codes()(0) : alive;
    if (!layer.has_weights())
        return given != alive && (reads_zero || !main.is_padded())
                   ? detail::clamped<int>(given, reader.codes().low, reader.codes().high)
                   : alive;

    // A filter whose scale has collapsed may have any weights, and still move no code.
    const std::int64_t terms = main.period() / main.operand.last_axis().size;
    const std::int64_t reach =
        reads_zero || all_zero(reader, reader.column_of(channel), budget) ? 0 : terms * 255 * 128;
    const double real = reader.real_factor(channel);
    if (static_cast<double>(reach) * real >= 256) return alive;
    budget -= 400;
    const auto factor = tflite::factor::of(real);
    const std::int64_t middle = reader.bias(channel, reader.step_of(channel));
    if (middle - reach < INT32_MIN || middle + reach > INT32_MAX) return alive;
    const int least = +reader.codes()(factor(static_cast<std::int32_t>(middle - reach)));
    return least == reader.codes()(factor(static_cast<std::int32_t>(middle + reach))) ? least : alive;
}

/// Whether every weight that reads one of so many `channels` is zero.
template <class Byte>
constexpr bool ignores(const int8_reader<Byte>& reader, int channel, int channels, steps& budget) {
    const operation& main = reader.list.main_of(reader.layer);
    const tensor& all = main.operand;
    const tensor::axis filters = all.last_axis();
    for (int k = channel, terms = main.period() / filters.size; k < terms; k += channels)
        if (!all_zero(reader, {all.type, all.file, all.position(k * filters.size), 1, {filters}}, budget))
            return false;
    return true;
}

} // namespace foregone::importer
