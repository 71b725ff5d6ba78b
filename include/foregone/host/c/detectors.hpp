#pragma once

/// A detector's score and then its verdict, as anomaly/reconstruction_error.hpp finds them.

#include <foregone/anomaly/reconstruction_error.hpp>
#include <foregone/host/c/code.hpp>
#include <foregone/host/c/codings.hpp>
#include <foregone/host/c/file.hpp>

#include <cstddef>

namespace foregone::host::c99 {

template <class T, std::size_t Columns>
string verdict(source_file& file, const auto& /*autoencoder*/,
               const reconstruction_error<T, Columns>& error) {
    const table spreads = file.constants("spreads", Columns, [&](std::size_t c) { return error.spreads[c]; });
    return fill(R"(
        real rebuilt[$1], sum = 0;
        reconstruct(x, rebuilt, room);
        for (int c = 0; c < $1; ++c) {
            const real miss = magnitude((real)x[c] - rebuilt[c]), spread = $2;
            const real off = miss / $3 >= spread ? $3 : miss / spread;
            sum += off * off;
        }
        y[0] = sum / $1;
        y[1] = y[0] <= $4 ? 0 : 1;)",
                {Columns, spreads[loop{"c", Columns}], most_spreads, error.threshold});
}

inline constexpr char saturating_gain_routine[] = R"(
static uint64_t amplified(uint64_t x, int shift, uint32_t most, uint32_t gain) {
    const uint64_t shifted = x >> shift % 64;
    return (uint32_t)(((shifted < most ? shifted : most) * gain + (UINT32_C(1) << 30)) >> 31);
})";

template <class Autoencoder, std::size_t Columns, class Code = typename Autoencoder::code>
string verdict(source_file& file, const Autoencoder& autoencoder,
               const integer_reconstruction_error<Columns>& error) {
    using gain = saturating_gain;
    const site at{file, "error", "", {}, 0, 1, Columns};
    const auto add_square = [&](const subscript& c, const string& rebuilt) {
        const coding_fields<decltype(error.gains)> field{at, error.gains, c};
        return fill(R"(
            const uint64_t miss = ((uint64_t)x[$1] << 30) - (uint64_t)$2;
            const uint64_t off = amplified(miss >> 63 ? 0 - miss : miss, $3, $4, $5);
            sum += off * off;)",
                    {c, rebuilt, field("shifts", &gain::shift), field("limits", &gain::most),
                     field("gains", &gain::gain)});
    };
    const string squares = for_decoded<Code>(file, autoencoder.output_codings, Columns, add_square);
    const gain& to_score = error.to_score;
    file.add(saturating_gain_routine);
    return fill(
        R"(
        $1 codes[$2];
        uint64_t sum = 0;
        find_codes(x, codes, room);
        $3
        y[0] = (int32_t)amplified(sum, $4, $5, $6);
        y[1] = (int64_t)sum > $7;)",
        {type_name<Code>(), Columns, squares, to_score.shift, to_score.most, to_score.gain, error.threshold});
}

} // namespace foregone::host::c99
