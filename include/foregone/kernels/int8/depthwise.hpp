#pragma once

/// Convolutions in which each filter reads one channel.
///
/// A filter's weights stay in registers while its window slides along a *line* of outputs, which is a row or
/// a column of the image. Each step loads only the taps that the window has newly reached, and adds them to
/// all the unfinished sums that need them. A line at the edge leaves out the taps that hang over it, and
/// starts its sums from what those would add. Where there is SIMD, the lanes are neighbouring channels.

#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/pairs.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::kernels::int8 {

/// One axis of a convolution, with the distances between neighbours on it: inputs and outputs in cells, and
/// taps in terms.
template <class WindowAxis>
struct line_axis {
    WindowAxis window;
    std::size_t inputs, outputs, input_pitch, output_pitch, tap_pitch;

    /// The first tap of an output that is not on padding, and the end of those.
    [[nodiscard]] constexpr std::size_t first_tap(std::size_t output) const {
        std::size_t tap = 0;
        while (tap < window.size && !is_inside(output, tap)) ++tap;
        return tap;
    }
    [[nodiscard]] constexpr std::size_t end_tap(std::size_t output) const {
        std::size_t tap = first_tap(output);
        while (tap < window.size && is_inside(output, tap)) ++tap;
        return tap;
    }
    [[nodiscard]] constexpr bool is_inside(std::size_t output, std::size_t tap) const {
        return inputs > window.first(output) + tap * window.dilation;
    }

    /// The end of the outputs that have the same taps inside as this one.
    [[nodiscard]] constexpr std::size_t end_of_like(std::size_t output) const {
        std::size_t end = output + 1;
        while (end < outputs && first_tap(end) == first_tap(output) && end_tap(end) == end_tap(output)) ++end;
        return end;
    }
};

/// The weights of a filter: for each of `Steps` along the line, those of `Taps` across it.
template <class Sums, std::size_t Steps, std::size_t Taps>
struct line_weights {
    static constexpr std::size_t pairs = multiplies_pairs<Sums> ? Taps / 2 : 0, singles = Taps - 2 * pairs;

    Sums of[Steps][Taps + 1];

    /// Two taps of a step share a register, and so do the odd ones of two steps.
    [[gnu::always_inline]] void pack() {
        if constexpr (multiplies_pairs<Sums>) {
            FOREGONE_INT8_EACH
            for (std::size_t step = 0; step < Steps; ++step) {
                FOREGONE_INT8_EACH
                for (std::size_t t = 0; t != 2 * pairs; t += 2)
                    of[step][t] = pair_of(of[step][t], of[step][t + 1]);
                if (singles > 0 && step % 2 == 1)
                    of[step - 1][Taps - 1] = pair_of(of[step - 1][Taps - 1], of[step][Taps - 1]);
            }
        }
    }

    [[nodiscard, gnu::always_inline]] Sums added(Sums sum, std::size_t step,
                                                 const Sums (&x)[Taps + 1]) const {
        if constexpr (multiplies_pairs<Sums>) {
            FOREGONE_INT8_EACH
            for (std::size_t t = 0; t != 2 * pairs; t += 2) sum = add_products(sum, x[t], of[step][t]);
            if constexpr (singles > 0)
                sum = add_product(sum, x[Taps - 1], of[step / 2 * 2][Taps - 1], step % 2 == 1);
        } else {
            FOREGONE_INT8_EACH
            for (std::size_t t = 0; t != Taps; ++t) sum = wrapping_sum<Sums>(sum, x[t] * of[step][t]);
        }
        return sum;
    }
};

/// One line. `x` is its first input under the first tap across, and `Pitch` the distance between those taps.
template <auto Along, std::size_t Pitch, class Sums, std::size_t Steps, std::size_t Taps>
[[gnu::always_inline]] inline void slide(const line_weights<Sums, Steps, Taps>& weights, const std::int8_t* x,
                                         Sums start, Sums pad, const auto& finish_filters,
                                         std::size_t output) {
    // Step s finishes output s − `early`. It reads the inputs under the last `reads` taps of that.
    constexpr std::size_t stride = Along.window.stride, reads = stride < Steps ? stride : Steps;
    constexpr std::size_t early = (Steps - 1) / stride, steps = early + Along.outputs;
    constexpr auto input_at = [](std::size_t step, std::size_t read) FOREGONE_INT8_INLINE {
        return Along.window.first(step - early) + Steps - reads + read;
    };
    constexpr auto first_where = [=](std::size_t step, bool plain) {
        while (step < steps &&
               (input_at(step, 0) < Along.inputs && input_at(step, reads - 1) < Along.inputs) != plain)
            ++step;
        return step;
    };
    constexpr std::size_t plain_begin = first_where(early, true), plain_end = first_where(plain_begin, false);

    Sums sums[early + 1];
    FOREGONE_INT8_EACH
    for (std::size_t n = 0; n <= early; ++n) sums[n] = start;
    // `cells` is where the input at `origin` is.
    const auto take_step = [&](std::size_t step, const std::int8_t* cells, std::size_t origin, std::size_t u,
                               bool is_plain) FOREGONE_INT8_INLINE {
        FOREGONE_INT8_EACH
        for (std::size_t read = 0; read < reads; ++read) {
            const std::size_t at = input_at(step, read), tap = Steps - reads + read;
            Sums taps[Taps + 1];
            FOREGONE_INT8_EACH
            for (std::size_t t = 0; t != Taps; ++t) {
                taps[t] = at < Along.inputs
                              ? load_in_turn<Sums>(cells + (at - origin) * Along.input_pitch + t * Pitch)
                              : pad;
                // The second of a pair waits for the third of three, if that has a register.
                const std::size_t second = Taps == 3 && early < 2 ? (t == 2 ? 1 : 0) : t;
                if constexpr (multiplies_pairs<Sums>)
                    if (second % 2 == 1) taps[second - 1] = pair_of(taps[second - 1], taps[second]);
            }
            FOREGONE_INT8_EACH
            for (std::size_t n = 0; n <= early; ++n) {
                if (n * stride <= tap && step + n - early < Along.outputs + (is_plain ? early : 0))
                    sums[n] = weights.added(sums[n], tap - n * stride, taps);
                if (n == 0 && read + 1 == reads && step >= early) finish_filters(u, sums[0]);
            }
        }
        FOREGONE_INT8_EACH
        for (std::size_t n = 0; n <= early; ++n) sums[n] = n < early ? sums[(n + 1) % (early + 1)] : start;
    };
    const auto take_steps = [&](std::size_t first, std::size_t end) FOREGONE_INT8_INLINE {
        FOREGONE_INT8_EACH
        for (std::size_t step = first; step < end; ++step)
            take_step(step, x, 0, output + (step - early) * Along.output_pitch, false);
    };

    take_steps(0, plain_begin);
    // A turn stays under 1 KB. A line that is too long for one takes at least two.
    constexpr std::size_t room = for_size || Steps * Taps > 9 || Steps > 4 ? 1
                                                                           : (many_sums<Sums>          ? 4
                                                                              : multiplies_pairs<Sums> ? 6
                                                                                                       : 2) /
                                                                                 reads;
    constexpr std::size_t plain = plain_end - plain_begin, turn = room < 2 ? 1
                                                                  : plain <= room || plain >= 2 * room
                                                                      ? room
                                                                      : plain / 2;
    constexpr std::size_t turns = plain / turn, origin = input_at(plain_begin, 0);
    if constexpr (turns > 0) {
        const std::int8_t* cells = x + origin * Along.input_pitch;
        std::size_t u = output + (plain_begin - early) * Along.output_pitch;
        FOREGONE_INT8_ROLLED
        for (std::size_t left = turns; left != 0; --left, u += turn * Along.output_pitch) {
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < turn; ++k)
                take_step(plain_begin + k, cells, origin, u + k * Along.output_pitch, true);
            cells = reinterpret_cast<const std::int8_t*>(reinterpret_cast<std::uintptr_t>(cells) +
                                                         turn * stride * Along.input_pitch);
        }
    }
    take_steps(plain_begin + turns * turn, steps);
}

/// The lines from `First` on. Those with the same taps inside the image share their code.
template <class Geometry, class Sums, auto Along, auto Across, std::size_t First = 0>
[[gnu::always_inline]] inline void multiply_lines(const auto& weights, const std::int8_t* x,
                                                  const auto& finish) {
    constexpr std::size_t filters = Geometry::filters, count = count_of<Sums>, steps = Along.window.size;
    constexpr std::size_t first_tap = Across.first_tap(First), end_tap = Across.end_tap(First),
                          end = Across.end_of_like(First);
    FOREGONE_INT8_PRAGMA(GCC unroll 1)
    for (std::size_t next = 0; next < filters; next += count) {
        const std::size_t f =
            filters % count == 0 || next + count < filters ? next : filters - count; // some again
        const std::size_t channel = Geometry::channelwise ? f : Geometry::first_channel(f);
        const Sums pad = Geometry::window::padded ? load<Sums>(weights.pad_codes + channel) : Sums{};
        line_weights<Sums, steps, end_tap - first_tap> inside;
        Sums outside{};
        FOREGONE_INT8_EACH
        for (std::size_t step = 0; step < steps; ++step) {
            FOREGONE_INT8_EACH
            for (std::size_t t = 0; t < Across.window.size; ++t) {
                const Sums weight =
                    load<Sums>(weights.bytes[step * Along.tap_pitch + t * Across.tap_pitch] + f);
                if (t >= first_tap && t < end_tap)
                    inside.of[step][t - first_tap] = weight;
                else
                    outside += weight;
            }
        }
        inside.pack();
        const Sums start = wrapping_sum<Sums>(start_of<Sums>(finish, f), outside * pad);
        auto finish_filters = for_filters<Sums>(finish, f);
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t line = First; line < end; ++line) {
            const std::size_t at =
                first_tap < end_tap ? Across.window.first(line) + first_tap * Across.window.dilation : 0;
            slide<Along, Across.window.dilation * Across.input_pitch>(
                inside, x + at * Across.input_pitch + channel, start, pad, finish_filters,
                line * Across.output_pitch + f);
        }
    }
    if constexpr (end < Across.outputs)
        multiply_lines<Geometry, Sums, Along, Across, end>(weights, x, finish);
}

/// The code for the edges grows with the window and the padding.
template <class Geometry, class Window = typename Geometry::window>
inline constexpr bool slides_along_lines =
    Geometry::group_channels == 1 && Window::taps <= 49 && Window::down.size <= 16 &&
    Window::across.size <= 16 && Window::down.before + Window::down.after <= 16 &&
    Window::across.before + Window::across.after <= 16 &&
    (Window::down.dilation == 1 || Window::across.dilation == 1);

/// It may finish an output twice.
template <class Geometry>
[[gnu::always_inline]] inline void multiply_depthwise(const auto& weights, const std::int8_t* x,
                                                      const auto& finish) {
    using window = typename Geometry::window;
    constexpr std::size_t filters = Geometry::filters, channels = window::channels;
    using axis = line_axis<std::remove_const_t<decltype(window::down)>>;
    constexpr axis down{
        window::down,       window::height, window::rows, window::width * channels, window::columns * filters,
        window::across.size};
    constexpr axis across{window::across, window::width, window::columns, channels, filters, 1};
    using Sums = sums_of<(!Geometry::channelwise || filters < 4 ? 1 : filters < sum_lanes ? 4 : sum_lanes)>;
    if constexpr (window::across.dilation > 1 ||
                  (window::down.dilation == 1 && window::rows > window::columns))
        multiply_lines<Geometry, Sums, down, across>(weights, x, finish);
    else
        multiply_lines<Geometry, Sums, across, down>(weights, x, finish);
}

} // namespace foregone::kernels::int8
