#pragma once

/// The two ends of an int8 model, as docs/int8-arithmetic.md defines them: between codes and floats, or
/// between codes and the 32-bit integers of an integer-only model. Each is the `Mapping` of a
/// `saturating_line_relaxation`.

#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/fixed_point.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

template <class Model>
struct float_encoding {
    using T = typename Model::scalar;
    static constexpr std::size_t width = Model::network::inputs, period = width;
    static constexpr bool encodes_inputs = true;
    const Model* model;

    /// The highest input must round to a code, with room for the roundings in `T`. Unless
    /// there is only one, that must be the highest, since a kernel may saturate the code instead of the
    /// input.
    [[nodiscard]] constexpr bool cannot_overflow(std::size_t u) const {
        const auto [low, high, gain] = model->input_codings[u];
        return is_below(ceiling<T>, static_cast<double>(low)) &&
               is_below(ceiling<T>, static_cast<double>(high)) &&
               is_below(ceiling<double>, static_cast<double>(gain)) && low <= high && gain >= 0 &&
               (gain == 0 || absolute(span(u) - code_span<std::int8_t>) < 0.499_double);
    }
    [[nodiscard]] constexpr double span(std::size_t u) const {
        const auto [low, high, gain] = model->input_codings[u];
        return times(static_cast<double>(high) - static_cast<double>(low), static_cast<double>(gain));
    }
    /// Half a code, and less than an ulp for each of three roundings of numbers up to 256.
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const auto gain = static_cast<double>(model->input_codings[u].gain);
        const double start = times(gain, static_cast<double>(model->input_codings[u].low));
        return {{gain, INT8_MIN - start}, {INT8_MIN, span(u) + INT8_MIN}, 0.5 + 4 * 256 * ulp<T>};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval x) const {
        const auto& column = model->input_codings[u];
        return between(column.encode(static_cast<T>(x.low)), column.encode(static_cast<T>(x.high)));
    }
};

/// The outputs for the first and last of some codes.
template <class Model>
constexpr interval decoded(const Model& model, std::size_t u, interval codes) {
    const auto [first, last] = integers_in(codes);
    return between(
        static_cast<double>(model.output_codings[u].decode(static_cast<typename Model::code>(first))),
        static_cast<double>(model.output_codings[u].decode(static_cast<typename Model::code>(last))));
}

template <class Model>
struct float_decoding {
    using T = typename Model::scalar;
    using code = typename Model::code;
    static constexpr std::size_t width = Model::outputs, period = width;
    const Model* model;

    [[nodiscard]] constexpr double low(std::size_t u) const {
        return static_cast<double>(model->output_codings[u].low);
    }
    [[nodiscard]] constexpr double step(std::size_t u) const {
        return static_cast<double>(model->output_codings[u].step);
    }

    [[nodiscard]] constexpr bool cannot_overflow(std::size_t u) const {
        return is_below(ceiling<T> / 2, low(u)) && is_below(ceiling<T> / 2 / code_span<code>, step(u));
    }
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const double size = absolute(low(u)) + times(absolute(step(u)), code_span<code>);
        return {{step(u), low(u) - times(step(u), lowest_code<code>)},
                anything,
                sum_error<T>(1, size) + own_slack(size)};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval codes) const {
        return decoded(*model, u, codes);
    }
};

/// The ends of an imported model, where real = scale·(code − zero_point).
template <class Model>
struct affine_encoding {
    static constexpr std::size_t width = Model::network::inputs, period = width;
    static constexpr bool encodes_inputs = true;
    const Model* model;

    [[nodiscard]] constexpr bool cannot_overflow(std::size_t u) const {
        const auto scale = static_cast<double>(model->input_codings[u].scale);
        return is_below(ceiling<float> / 256, scale) && scale > 1 / ceiling<float> &&
               all_codes<std::int8_t>.contains(model->input_codings[u].zero_point);
    }
    /// Half a code, and half an ulp of a quotient up to 256.
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const auto& column = model->input_codings[u];
        return {{1 / static_cast<double>(column.scale), static_cast<double>(column.zero_point)},
                all_codes<std::int8_t>,
                0.5 + 256 * ulp<float>};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval x) const {
        return between(model->input_codings[u].encode(x.low), model->input_codings[u].encode(x.high));
    }
};

template <class Model>
struct affine_decoding {
    static constexpr std::size_t width = Model::outputs, period = width;
    const Model* model;

    [[nodiscard]] constexpr bool cannot_overflow(std::size_t u) const {
        return is_below(ceiling<float> / 256, static_cast<double>(model->output_codings[u].scale)) &&
               all_codes<std::int8_t>.contains(model->output_codings[u].zero_point);
    }
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const auto scale = static_cast<double>(model->output_codings[u].scale);
        return {{scale, -times(scale, model->output_codings[u].zero_point)},
                anything,
                sum_error<float>(0, 256 * absolute(scale))};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval codes) const {
        return decoded(*model, u, codes);
    }
};

template <class Model>
struct integer_encoding {
    static constexpr std::size_t width = Model::network::inputs, period = width;
    static constexpr bool encodes_inputs = true;
    const Model* model;

    static constexpr int gain_places = reading_coding::gain_places,
                         start_places = reading_coding::start_places;

    [[nodiscard]] constexpr bool cannot_overflow(std::size_t u) const {
        const reading_coding& column = model->input_codings[u];
        if (column.gain < 0 || column.drop > 31) return false;
        const std::int64_t first = std::int64_t{column.start} * (1 << (gain_places - start_places));
        return column.low + (std::int64_t{column.span} << column.drop) <= INT32_MAX && first >= INT32_MIN &&
               first + std::int64_t{column.span} * column.gain <= INT32_MAX &&
               (model->input_codings[0].all_short == 0 || column.is_short());
    }
    /// The product is rounded down, and the dropped bits take a little more off it.
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const reading_coding& column = model->input_codings[u];
        const double block = std::uint32_t{1} << column.drop;
        const double slope = column.gain / (block * (1 << gain_places));
        const double first = column.start / double{1 << start_places} - 0.5;
        const double last = first + times(slope, column.span * block);
        return {{slope, first - times(slope, column.low)},
                {all_codes<std::int8_t>.nearest_to(first), all_codes<std::int8_t>.nearest_to(last)},
                0.5 + times(slope, block - 1)};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval x) const {
        const auto [low, high] = integers_in(x);
        return between(model->input_codings[u].encode(low), model->input_codings[u].encode(high));
    }
};

template <class Model>
struct integer_decoding {
    using code = typename Model::code;
    static constexpr std::size_t width = Model::outputs, period = width;
    static constexpr double unit = double{1} / (1 << scaled_coding::places);
    const Model* model;

    [[nodiscard]] constexpr bool cannot_overflow(std::size_t u) const {
        const line exact = line_of(u).exact;
        return between(exact.at(all_codes<code>.low), exact.at(all_codes<code>.high)).magnitude() <
               double{INT32_MAX} + 0.25;
    }
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const double low = static_cast<double>(model->output_codings[u].low) * unit;
        const double step = static_cast<double>(model->output_codings[u].step) * unit;
        return {{step, low - times(step, lowest_code<code>)}, anything, 0.5 + own_slack(absolute(low))};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval codes) const {
        return decoded(*model, u, codes);
    }
};

} // namespace foregone::proving
