#pragma once

/// Filters and spectra. They have no form, so each has code of its own. Their inputs may be integers.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/routines/fft.hpp>
#include <foregone/host/c/sums.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/signal.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace foregone::host::c99 {

inline string sample(const site& at, const subscript& index) {
    return (at.input == "real" ? "" : "(real)") + element("x", index);
}

template <class T, class Shape, foregone::detail::filter_request Request, std::size_t... Section>
constexpr std::size_t
state_size(const filter_layer<T, Shape, Request, std::index_sequence<Section...>>& /*layer*/) {
    return 1 + 2 * Shape::channels * sizeof...(Section);
}

inline constexpr char integrator_routine[] = R"(
/* By the trapezoidal rule: half of the input is added before the tap, and half after. */
static inline real integrate(real* held, real half) {
    const real tap = *held + half;
    *held = tap + half;
    return tap;
})";

/// The state says whether the filter has started, and then has two integrators for each section.
template <class T, class Shape, foregone::detail::filter_request Request, std::size_t... Section>
string step_of(const site& at,
               const filter_layer<T, Shape, Request, std::index_sequence<Section...>>& /*layer*/) {
    using foregone::detail::filter_section;
    const loop c{"c", Shape::channels}, s{"s", sizeof...(Section)};
    const auto each = [&](const char* what, const std::vector<T>& numbers) {
        return at.file.constants(at.name + '_' + what, s.count, [&](std::size_t k) { return numbers[k]; })[s];
    };
    at.file.add(integrator_routine);
    const bool ends_in_first_order = section_of(Request, s.count - 1).first_order;
    const char* const outputs[] = {"low", "high", "$1 * band", "value - $1 * band"}; // for each `filter_kind`
    const string section =
        fill(R"(
        real* const held = $1;
        const real frequency = $2;
        if (state[0] == 0) held[1] = value;
        const real high = (value - held[1] - $3 * held[0]) * $4;
        const real band = $5integrate(held, frequency * high);
        $6integrate(held + 1, frequency * band);
        value = $7;)",
             {address("state", (c * s.count + s) * 2 + 1),
              each("frequencies", {filter_section<T, Request, Section>::frequency...}),
              each("feedback", {filter_section<T, Request, Section>::feedback...}),
              each("shares", {filter_section<T, Request, Section>::share...}),
              ends_in_first_order ? fill("$1 == $2 ? high : ", {s, s.count - 1}) : "",
              Request.kind == foregone::detail::filter_kind::low_pass ? "const real low = " : "",
              fill(outputs[static_cast<int>(Request.kind)],
                   {each("gains", {filter_section<T, Request, Section>::gain...})})});
    return lines({nest({c}, lines({fill("real value = $1;", {sample(at, c)}), nest({s}, section),
                                   assignment(c, "value")})),
                  "state[0] = 1;"});
}

template <class T, std::size_t Length, std::size_t Channels>
string body_of(const site& at, const fft_layer<T, Length, Channels>& /*layer*/) {
    const loop c{"c", Channels}, n{"n", Length};
    return nest({c}, lines({fill("real samples[$1];", {Length}),
                            nest({n}, fill("samples[n] = $1;", {sample(at, n * Channels + c)})),
                            transform<T, Length>(at.file, "samples", 1, address("y", c * 2), 2 * Channels)}));
}

/// The statements that leave in `bins` the transform of `Length` values, which `tapered` makes of the Hann
/// window.
template <class V, std::size_t Length>
string tapered_transform(source_file& file, const string& tapered) {
    constexpr std::size_t size = foregone::detail::fft_size_for(Length);
    const table taper = file.constants("hann_" + literal(Length), Length, [](std::size_t n) {
        return foregone::detail::hann<V, Length>.cells[n];
    });
    return fill(R"(
        amplitude frame[$1] = {0}, bins[$1 + 2];
        for (int n = 0; n < $2; ++n) frame[n] = $3;
        $4)",
                {size, Length, fill(tapered, {taper[loop{"n", Length}]}),
                 transform<V, size>(file, "frame", 1, "bins", 2)});
}

/// Adds the function `_magnitudes(x, y)` for one frame of one channel.
template <class T, std::size_t Frame>
void add_magnitudes(const site& at, std::size_t channels) {
    const string tapered = sample(at, loop{"n", Frame} * channels) + " * $1";
    at.file.add(fill(R"(
        static void $1_magnitudes(const $2* x, real* y) {
            $3
            for (int k = 0; k < $4; ++k)
                y[k] = real_sqrt(bins[2 * k] * bins[2 * k] + bins[2 * k + 1] * bins[2 * k + 1]);
        })",
                     {at.name, at.input, tapered_transform<T, Frame>(at.file, tapered),
                      foregone::detail::frame_spectrum<T, Frame>::bins}));
}

template <class T, class Samples, std::size_t Frame, std::size_t Hop, class Spectrum>
string body_of(const site& at, const spectrogram_layer<T, Samples, Frame, Hop, Spectrum>& layer) {
    const loop t{"t", layer.frames}, c{"c", Samples::channels};
    add_magnitudes<T, Frame>(at, c.count);
    return nest({t, c}, fill("$1_magnitudes($2, $3);", {at.name, address("x", t * (Hop * c.count) + c),
                                                        address("y", (t * c.count + c) * Spectrum::bins)}));
}

/// Adds the function `_mel(x, y)` for one spectrum.
void add_mel_bands(const site& at, const auto& triangles) {
    const loop gap{"gap", std::size(triangles.bins_between)}, k{"k", std::size(triangles.shares)};
    const table shares = at.file.constants(at.name + "_shares", k.count,
                                           [&](std::size_t bin) { return triangles.shares[bin]; }),
                widths = at.file.constants(at.name + "_widths", gap.count, [&](std::size_t g) {
                    return static_cast<std::int16_t>(triangles.bins_between[g]);
                });
    at.file.add(
        fill(R"(
        /* Between two peaks, one triangle falls as the next rises. */
        static void $1_mel(const $2* x, real* y) {
            real rising = 0;
            for (int gap = 0, k = 0; gap < $3; ++gap) {
                real falling = rising;
                rising = 0;
                for (const int end = k + $4; k < end; ++k) {
                    const real whole = $5, upper = whole * $6;
                    rising += upper;
                    falling += whole - upper;
                }
                if (gap > 0) y[gap - 1] = falling;
            }
        })",
             {at.name, at.input, gap.count, widths[gap], sample(at, k + triangles.first), shares[k]}));
}

template <class T, class Spectra, foregone::detail::mel_range Range>
string body_of(const site& at, const mel_bands_layer<T, Spectra, Range>& layer) {
    const loop t{"t", at.outputs() / Range.bands};
    add_mel_bands(at, layer.triangles);
    return nest({t}, fill("$1_mel($2, $3);",
                          {at.name, address("x", t * Spectra::channels), address("y", t * Range.bands)}));
}

template <class T, class Shape>
string body_of(const site& at, const log_magnitude_layer<T, Shape>& /*layer*/) {
    const loop u{"u", at.outputs()};
    return nest({u}, assignment(u, fill("real_log(magnitude($1) + $2)",
                                        {sample(at, u), foregone::detail::magnitude_floor<T>})));
}

/// The weights of the cosine transform.
template <class T, std::size_t Bands, std::size_t Coefficients>
weighted_sums cosine_sums(const site& at) {
    const auto cosine = [](std::size_t b, std::size_t k) {
        return foregone::detail::cosine_transform<T, Bands, Coefficients>(b, k);
    };
    return {false, at.file.constants(at.name + "_cosines", Bands, Coefficients, cosine), into("y")};
}

template <class T, class Samples, std::size_t SampleRate, mfcc_options Options>
string body_of(const site& at, const mfcc_layer<T, Samples, SampleRate, Options>& layer) {
    constexpr std::size_t bins = foregone::detail::frame_spectrum<T, Options.frame>::bins,
                          bands = Options.bands, count = Options.coefficients;
    constexpr foregone::detail::mel_range range{SampleRate, bands, Options.lowest_hz, Options.highest_hz};
    const loop t{"t", layer.frames}, c{"c", Samples::channels}, n{"n", Samples::size};
    add_magnitudes<T, Options.frame>(at, c.count);
    add_mel_bands({at.file, at.name, "real", {}}, foregone::detail::mel_filters_for<T, bins, range>);
    const string peak = fill(R"(
        real peak = $1;
        for (int n = 1; n < $2; ++n) peak = $3 > peak ? $3 : peak;
        if (!(peak > 0)) peak = 1;)",
                             {sample(at, 0), n.count, sample(at, n)});
    const string transform =
        dense_sums(cosine_sums<T, bands, count>(at), bands, count, "levels", 0, (t * c.count + c) * count);
    const string frame =
        fill(R"(
        real spectrum[$2], levels[$3];
        $1_magnitudes($4, spectrum);
        $1_mel(spectrum, levels);
        for (int b = 0; b < $3; ++b) levels[b] = real_log(levels[b]$5 + $6);
        $7)",
             {at.name, bins, bands, address("x", t * (Options.hop * c.count) + c),
              Options.divide_by_peak ? " / peak" : "", foregone::detail::magnitude_floor<T>, transform});
    return lines({Options.divide_by_peak ? peak : "", nest({t, c}, frame)});
}

} // namespace foregone::host::c99
