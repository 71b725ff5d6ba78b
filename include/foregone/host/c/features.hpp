#pragma once

/// The `features` of a window, in floating point or in integers.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/routines/int8.hpp>
#include <foregone/host/c/routines/statistics.hpp>
#include <foregone/host/c/signals.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/signal/features.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone::host::c99 {

/// A statistic's expression in each arithmetic. $1 is the type of the samples, and $2 the channel.
struct formulas {
    const char *in_reals, *in_integers;
};

// clang-format off
inline formulas formulas_of(mean) { return {"mean", "integer_mean(&own)"}; }
inline formulas formulas_of(standard_deviation) { return {"real_sqrt(variance)", "integer_deviation(&own)"}; }
inline formulas formulas_of(rms) { return {"real_sqrt(variance + mean * mean)", "integer_rms(&own)"}; }
inline formulas formulas_of(minimum) { return {"(real)extreme_$1($2, 0)", "symmetric(INT64_C(128) * extreme_$1($2, 0))"}; }
inline formulas formulas_of(maximum) { return {"(real)extreme_$1($2, 1)", "symmetric(INT64_C(128) * extreme_$1($2, 1))"}; }
inline formulas formulas_of(zero_crossings) { return {"(real)crossings_$1($2)", "crossings_$1($2)"}; }
// clang-format on

/// What the statistics of one channel are written with.
struct channel_site {
    const site& at;
    string samples; ///< the first three arguments of a routine
    std::size_t stride;
    subscript output;
};

template <class V, std::size_t Length>
string statistic(const channel_site& own, auto kind) {
    const formulas both = formulas_of(kind);
    return assignment(own.output,
                      fill(std::integral<V> ? both.in_integers : both.in_reals, {own.at.input, own.samples}));
}

/// The steps are those of signal/bands.hpp.
template <class V, std::size_t Length, std::size_t Count>
string statistic(const channel_site& own, bands<Count> kind) {
    using all = bands<Count>;
    constexpr std::size_t size = all::template size<Length>;
    const site& at = own.at;
    const string name = fill("$1_bands_$2", {at.name, Count});
    const table edges = at.file.constants(name + "_edges", Count + 1, [](std::size_t b) {
        return static_cast<std::int16_t>(all::template edges<Length>.starts[b]);
    });
    const loop b{"b", Count};
    const auto add = [&](const string& parameters, const string& tapered, const char* power,
                         const char* square, const string& result) {
        at.file.add(block(fill("static void $1($2, amplitude* y)", {name, parameters}),
                          lines({tapered_transform<V, Length>(at.file, tapered.c_str()),
                                 nest({b}, fill(R"($1 sum = 0;
for (int k = $2; k < $3; ++k) {
    const $1 power = $4;
    sum += k == 0 || k == $5 ? power / 2 : power;
}
$6)",
                                                {power, edges[b], edges[b + 1], square, size / 2,
                                                 assignment(b, result)}))})));
    };
    if constexpr (std::integral<V>) {
        const string floor =
            fill("own->squares * $1 / $2",
                 {3 << (2 * foregone::detail::factor_places - 4 - kind.relative_floor), size});
        add("const struct channel* own", "distance_at(own, n) * $1 / " + literal(size), "uint64_t",
            "(uint64_t)((int64_t)bins[2 * k] * bins[2 * k] + (int64_t)bins[2 * k + 1] * bins[2 * k + 1])",
            fill("$1 == 0 ? INT32_MIN\n    : integer_log2(sum + $1) + (own->down - own->up) * (INT32_C(2) << "
                 "12)",
                 {floor}));
        return fill("$1(&own, $2);", {name, address("y", own.output)});
    } else {
        add(fill("const $1* x, real mean, real variance", {at.input}),
            '(' + sample(at, loop{"n", Length} * own.stride) + " - mean) * $1", "real",
            "bins[2 * k] * bins[2 * k] + bins[2 * k + 1] * bins[2 * k + 1]",
            fill("real_log(larger_real(sum * $1 + variance / $2, $3))",
                 {static_cast<V>(all::template power_scale<Length>), V{1 << all::relative_floor},
                  1 / V{1LL << all::absolute_floor}}));
        return fill("$1($2, mean, variance, $3);",
                    {name, own.samples.substr(0, own.samples.find(',')), address("y", own.output)});
    }
}

/// The outputs are `V`s.
template <class V, class T, std::size_t Length, std::size_t Channels, class... Statistics>
string features_in(const site& at, const features_layer<T, Length, Channels, Statistics...>& layer) {
    constexpr int moments = std::max({Statistics::moments...});
    const bool of_reals = at.input == "real";
    const loop c{"c", Channels};
    channel_site own{at, fill("$1, $2, $3", {address("x", c), Length, Channels}), Channels,
                     c * layer.outputs_per_part};
    at.file.add(integer_routines);
    at.file.add(fill(statistic_routines,
                     {at.input, of_reals ? " && !is_nan(best)" : "", of_reals ? "" : "(int32_t)"}));
    at.file.add(fill(std::integral<V> ? integer_moment_routines : moment_routines, {at.input}));

    string code = fill(moments == 0       ? ""
                       : std::integral<V> ? "const struct channel own = channel_of($2);"
                       : moments == 1     ? "const real mean = mean_$1($2);"
                                      : "const real mean = mean_$1($2), variance = variance_$1($2, mean);",
                       {at.input, own.samples});
    ((append(code, "\n", statistic<V, Length>(own, Statistics{})),
      own.output = own.output + Statistics::count),
     ...);
    return nest({c}, code);
}

template <class T, std::size_t Length, std::size_t Channels, class... Statistics>
string body_of(const site& at, const features_layer<T, Length, Channels, Statistics...>& layer) {
    return features_in<T>(at, layer);
}

} // namespace foregone::host::c99
