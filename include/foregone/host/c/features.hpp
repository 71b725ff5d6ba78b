#pragma once

/// The `features` of a window, in floating point or in integers.

#include <foregone/host/activations.hpp>
#include <foregone/host/c/code.hpp>
#include <foregone/host/c/routines/int8.hpp>
#include <foregone/host/c/routines/statistics.hpp>
#include <foregone/host/c/signals.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/signal/features.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone::host::c99 {

/// A statistic's expression in each arithmetic. $1 is the type of the samples, and $2 the channel.
struct formulas {
    const char *in_reals, *in_integers;
};

/// In the order of their `code`s.
inline constexpr formulas statistic_formulas[] = {
    {"mean", "integer_mean(&own)"},
    {"real_sqrt(variance)", "integer_deviation(&own)"},
    {"real_sqrt(variance + mean * mean)", "integer_rms(&own)"},
    {"(real)extreme_$1($2, 0)", "symmetric(INT64_C(128) * extreme_$1($2, 0))"},
    {"(real)extreme_$1($2, 1)", "symmetric(INT64_C(128) * extreme_$1($2, 1))"},
    {"(real)crossings_$1($2)", "crossings_$1($2)"},
};

/// One channel of a window, and where its next statistic goes.
struct channel_site {
    const site& at;
    subscript first, output;
    std::size_t length, stride;

    [[nodiscard]] string filled(const char* pattern) const {
        return fill(pattern, {at.input, fill("$1, $2, $3", {address("x", first), length, stride})});
    }
};

template <class V, std::size_t Length,
          detail::one_of<mean, standard_deviation, rms, minimum, maximum, zero_crossings> Statistic>
string statistic(const channel_site& own, Statistic /*kind*/) {
    const formulas& both = statistic_formulas[Statistic::code - 1];
    return assignment(own.output, own.filled(std::integral<V> ? both.in_integers : both.in_reals));
}

/// Adds up the `power` of each band's bins, as a `type`. The first and the last are their own mirror images.
template <std::size_t Length, std::size_t Count>
string for_bands(const site& at, const string& name, const char* type, const char* power,
                 const string& result) {
    const string edges = at.file.array(name + "_edges", Count + 1, [](std::size_t b) {
        return static_cast<std::int16_t>(bands<Count>::template edges<Length>.starts[b]);
    });
    return fill(R"(
        for (int b = 0; b < $1; ++b) {
            $2 sum = 0;
            for (int k = READ($3[b]); k < READ($3[b + 1]); ++k) {
                const amplitude re = bins[2 * k], im = bins[2 * k + 1];
                const $2 power = $4;
                sum += k == 0 || k == $5 ? power / 2 : power;
            }
            y[b] = $6;
        })",
                {Count, type, edges, power, bands<Count>::template size<Length> / 2, result});
}

/// The steps are those of signal/bands.hpp.
template <std::floating_point T, std::size_t Length, std::size_t Count>
string statistic(const channel_site& own, bands<Count> all) {
    const site& at = own.at;
    const string name = fill("$1_bands_$2", {at.name, Count});
    const string tapered = fill("($1 - mean) * ", {sample(at, loop{"n", Length} * own.stride)}) + "$1";
    const string result = fill("real_log(larger_real(sum * $1 + variance / $2, $3))",
                               {static_cast<T>(all.template power_scale<Length>), T{1 << all.relative_floor},
                                1 / T{1LL << all.absolute_floor}});
    at.file.add(
        block(fill("static void $1(const $2* x, real mean, real variance, real* y)", {name, at.input}),
              lines({tapered_transform<T, Length>(at.file, tapered),
                     for_bands<Length, Count>(at, name, "real", "re * re + im * im", result)})));
    return fill("$1($2, mean, variance, $3);", {name, address("x", own.first), address("y", own.output)});
}

template <std::integral V, std::size_t Length, std::size_t Count>
string statistic(const channel_site& own, bands<Count> all) {
    constexpr std::size_t size = bands<Count>::template size<Length>;
    const site& at = own.at;
    const string name = fill("$1_bands_$2", {at.name, Count});
    const string sums =
        for_bands<Length, Count>(at, name, "uint64_t", "(uint64_t)((int64_t)re * re + (int64_t)im * im)",
                                 "least == 0 ? INT32_MIN : integer_log2(sum + least) + doublings");
    at.file.add(
        fill(R"(
        static void $1(const struct channel* own, int32_t* y) {
            const uint64_t least = own->squares * $2 / $3;
            const int32_t doublings = (own->down - own->up) * (INT32_C(2) << 12);
            $4
            $5
        })",
             {name, 3 << (2 * foregone::detail::factor_places - 4 - all.relative_floor), size,
              tapered_transform<V, Length>(at.file, "distance_at(own, n) * $1 / " + literal(size)), sums}));
    return fill("$1(&own, $2);", {name, address("y", own.output)});
}

/// The outputs are `V`s.
template <class V, class T, std::size_t Length, std::size_t Channels, class... Statistics>
string features_in(const site& at, const features_layer<T, Length, Channels, Statistics...>& layer) {
    constexpr int moments = std::max({Statistics::moments...});
    const bool of_reals = at.input == "real";
    const loop c{"c", Channels};
    channel_site own{at, c, c * layer.outputs_per_part, Length, Channels};
    at.file.add(integer_routines);
    at.file.add(fill(statistic_routines,
                     {at.input, of_reals ? " && !is_nan(best)" : "", of_reals ? "" : "(int32_t)"}));
    at.file.add(fill(std::integral<V> ? integer_moment_routines : moment_routines, {at.input}));

    constexpr const char* real_moments[] = {
        "", "const real mean = mean_$1($2);",
        "const real mean = mean_$1($2), variance = variance_$1($2, mean);"};
    string code = own.filled(std::integral<V> && moments > 0 ? "const struct channel own = channel_of($2);"
                                                             : real_moments[moments]);
    const auto add = [&](auto kind) {
        append(code, "\n", statistic<V, Length>(own, kind));
        own.output = own.output + kind.count;
    };
    (add(Statistics{}), ...);
    return nest({c}, code);
}

template <class T, std::size_t Length, std::size_t Channels, class... Statistics>
string body_of(const site& at, const features_layer<T, Length, Channels, Statistics...>& layer) {
    return features_in<T>(at, layer);
}

} // namespace foregone::host::c99
