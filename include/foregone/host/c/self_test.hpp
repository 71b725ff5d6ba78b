#pragma once

/// The self-test: a few rows, and the outputs that the library gives for them.
///
/// The rows are drawn in C too, so a long input takes no flash. They lie where the model expects its inputs,
/// as far as it says, because outputs that have saturated would hide a wrong bit.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/file.hpp>
#include <foregone/host/c/header.hpp>
#include <foregone/host/c/routines/elementary.hpp>
#include <foregone/io/c_calls.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace foregone::host::c99 {

struct range {
    double low, high;

    friend bool operator==(const range&, const range&) = default;
};

/// Of one input, or else `unknown`.
template <class Model>
range expected_range(const Model& model, std::size_t input, range unknown) {
    if (const auto last = static_cast<double>(categories_at<Model>(input)) - 1; last >= 0)
        return {last, last};
    if constexpr (only_indicates<Model>)
        for (std::size_t before = input; before-- > 0;)
            input += std::max<std::size_t>(categories_at<Model>(before), 1) - 1;

    if constexpr (detector_model<Model>) {
        return expected_range(model.autoencoder, input, unknown);
    } else if constexpr (has_front<Model> && !only_indicates<Model> && !only_reorders<Model>) {
        return unknown;
    } else if constexpr (integer_only_model<Model>) {
        const reading_coding& own = model.input_codings[input];
        return {static_cast<double>(own.low),
                static_cast<double>(own.low + (std::int64_t{own.span} << own.drop))};
    } else if constexpr (quantized_model<Model>) {
        const input_coding<typename Model::scalar> own = model.input_codings[input];
        return {static_cast<double>(own.low), static_cast<double>(own.high)};
    } else {
        const auto& first = model.template layer<front_depth<Model>>();
        if constexpr (requires { requires std::remove_cvref_t<decltype(first)>::offset_first; })
            if (const auto centre = static_cast<double>(first.offset(input)),
                scale = static_cast<double>(first.scale(input));
                scale > 0)
                return {centre - 2 / scale, centre + 2 / scale};
        return unknown;
    }
}

/// Rows whose input i is lows[i] + spans[i]·draw / 256, for draws from 0 to 255. No compiler can round that
/// in another way.
template <class Calls, class Input = typename Calls::input>
class test_rows {
public:
    using number = std::conditional_t<std::integral<Input>, std::int64_t, Input>;

    std::vector<number> lows, spans; ///< They repeat along the row.

    explicit test_rows(const typename Calls::model_type& model) {
        using limits = std::numeric_limits<Input>;
        const double reach = std::integral<Input> ? 100 : 1,
                     most = static_cast<double>((limits::max)()) / (std::integral<Input> ? 1 : 1024);
        const double least = limits::is_signed ? -most : 0;
        std::vector<range> all(Calls::inputs);
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = expected_range(model, i, {-reach, reach});
        auto period = all.begin() + 1;
        while (!std::equal(period, all.end(), all.begin())) ++period;
        for (auto each = all.begin(); each != period; ++each) {
            lows.push_back(static_cast<number>(std::clamp(each->low, least, most)));
            spans.push_back(static_cast<number>(std::clamp(each->high, least, most)) - lows.back());
        }
    }

    std::vector<Input> next() {
        std::vector<Input> x;
        for (std::size_t i = 0; i < Calls::inputs; ++i) {
            seed_ = seed_ * 1'664'525 + 1'013'904'223;
            x.push_back(static_cast<Input>(lows[i % lows.size()] +
                                           spans[i % lows.size()] * static_cast<number>(seed_ >> 24) / 256));
        }
        return x;
    }

private:
    std::uint32_t seed_ = 0;
};

/// The public function, whose tables it adds to the file.
template <class Calls>
string self_test(source_file& file, const typename Calls::model_type& model, const string& name) {
    using output = typename Calls::output;
    const loop row{"row", std::clamp<std::size_t>(64 / Calls::outputs, 2, 8)}, u{"u", Calls::outputs};
    test_rows<Calls> rows{model};
    std::vector<output> y(row.count * u.count);
    for (std::size_t r = 0; r < row.count; ++r) Calls::predict(model, rows.next().data(), &y[r * u.count]);

    const std::size_t period = rows.lows.size();
    const subscript input{period < Calls::inputs ? "i % " + literal(period) : "i", period};
    const table lows = file.constants("test_lows", period, [&](std::size_t i) { return rows.lows[i]; }),
                spans = file.constants("test_spans", period, [&](std::size_t i) { return rows.spans[i]; });
    const table expected =
        file.constants("test_outputs", row.count, u.count, [&](std::size_t r, std::size_t k) {
            if constexpr (const output each = y[r * u.count + k]; std::integral<output>)
                return each;
            else // As bits, which hold NaN and the infinities too.
                return __builtin_bit_cast(kernels::signed_bits_of<output>,
                                          math::is_nan(each) ? math::not_a_number<output> : each);
        });
    if constexpr (std::floating_point<output>) {
        add_reals<output>(file);
        file.add(R"(static int has_bits(real x, signed_bits bits) {
    const real expected = from_bits((real_bits)bits);
    return is_nan(x) ? is_nan(expected) : x <= expected && x >= expected;
})");
    }
    return calls::self_test.defined(
        name, fill(R"(
        uint32_t seed = 0;
        int wrong = 0;
        for (int row = 0; row < $2; ++row) {
            $1_input x[$3];
            $1_output y[$4];
            for (int i = 0; i < $3; ++i) {
                seed = seed * 1664525 + 1013904223;
                x[i] = ($1_input)($5 + $6 * ($7)(seed >> 24) / 256);
            }
            $1_predict(x, y);
            $8
        }
        return wrong;)",
                   {name, row.count, Calls::inputs, u.count, lows[input], spans[input],
                    type_name<typename test_rows<Calls>::number>(),
                    nest({u}, fill(std::integral<output> ? "wrong += y[$1] != $2;"
                                                         : "wrong += !has_bits(y[$1], $2);",
                                   {u, expected(row, u)}))}));
}

} // namespace foregone::host::c99
