#pragma once

/// What the terms of an integer layer's sums stand for, in each form. `term_meaning` sets what the weights
/// need to work a term out, and gives the term as if it were the code of an input. `input(k)` is the coding
/// that term k of the filter reads.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/conversion/coded_units.hpp>
#include <foregone/quantize/int8/terms.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::detail {

template <class Layer>
constexpr coded_unit term_meaning(product_weights<Layer>& weights, const Layer& /*layer*/, std::size_t filter,
                                  std::size_t /*term*/, const auto& input) {
    for (std::size_t k = 0; k < 2; ++k) weights.zero_codes[filter][k] = input(k).zero_code();
    // An input that never changes is zero, since its range holds that.
    return {0, input(0).step * input(1).step, 0, 0};
}

/// The middle of a term's range stands for its mean, which calibration does not see.
template <class Layer>
constexpr coded_unit term_meaning(clamped_weights<Layer>& weights, const Layer& layer, std::size_t filter,
                                  std::size_t term, const auto& input) {
    constexpr int one = clamped_weights<Layer>::one;
    const coded_unit& x = input(term);
    const auto low = static_cast<double>(layer.low(term, filter)),
               high = static_cast<double>(layer.high(term, filter));
    const auto from = static_cast<std::int16_t>(nearest(one * x.code_of(low)));
    const auto to = static_cast<std::int16_t>(nearest(one * x.code_of(high)));
    weights.limits[filter][2 * term] = smaller(from, to);
    weights.limits[filter][2 * term + 1] = larger(from, to);
    const double middle = (from + to) / double{2};
    const double value = x.low + FOREGONE_UNFUSED(x.step * (middle / one - lowest_code<std::int8_t>));
    return {0, from == to ? 0 : x.step / one, clamped(value, low, high), middle};
}

template <class Layer>
constexpr coded_unit term_meaning(normalised_weights<Layer>& weights, const Layer& /*layer*/,
                                  std::size_t /*filter*/, std::size_t term, const auto& input) {
    constexpr double one = normalised_weights<Layer>::one, largest_root = 0x1p30;
    const double step = math::magnitude(input(term).step);
    const double scaled = math::sqrt(static_cast<double>(Layer::epsilon)) * Layer::filters * one;
    const double root = scaled < largest_root * step ? scaled / step : largest_root;
    weights.epsilon = static_cast<std::uint64_t>(root * root);
    return {0, (input(term).step < 0 ? -1 : 1) / one, 0, 0};
}

} // namespace foregone::detail
