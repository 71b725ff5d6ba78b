#pragma once

/// The sum and the largest of the codes under a window, channel by channel. Each calls its `finish` for the
/// outputs from `first` up to `last`; or, without those, for all, and with neighbouring channels at once.

#include <foregone/kernels/int8/arithmetic.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::kernels::int8 {

/// Folds `Count` channels at a time: `add(total, codes)` gets those under each tap, or null on padding, and
/// then `finish(output, total)` is called. The last channels of a position may come twice.
template <class Window, std::size_t Count>
[[gnu::always_inline]] inline void fold_windows(const std::int8_t* x, const auto& start, const auto& add,
                                                const auto& finish) {
    constexpr std::size_t channels = Window::channels;
    constexpr bool is_run = Window::contiguous; // of taps, one after another
    for (std::size_t row = 0, u = 0; row < Window::rows; ++row)
        for (std::size_t column = 0; column < Window::columns; ++column, u += channels) {
            const bool inside = Window::is_inside(row, column);
            const std::size_t corner = Window::down.first(row) * Window::width + Window::across.first(column);
            FOREGONE_INT8_PRAGMA(GCC unroll 1)
            for (std::size_t next = 0; next < channels; next += Count) {
                const std::size_t c =
                    channels % Count == 0 || next + Count < channels ? next : channels - Count;
                auto total = start;
                if (inside) {
                    FOREGONE_INT8_UNROLL(3)
                    for (std::size_t j = 0; j < (is_run ? 1 : Window::down.size); ++j) {
                        const std::int8_t* const line =
                            x + (corner + j * Window::down.dilation * Window::width) * channels + c;
                        FOREGONE_INT8_UNROLL(8)
                        for (std::size_t k = 0; k < (is_run ? Window::taps : Window::across.size); ++k)
                            add(total, line + k * Window::across.dilation * channels, c);
                    }
                } else {
                    Window::for_taps(row, column, [&](std::size_t at) FOREGONE_INT8_INLINE {
                        add(total, at == Window::padding ? nullptr : x + at * channels + c, c);
                    });
                }
                finish(u + c, total);
            }
        }
}

/// The sums of `Count` neighbouring channels, over at most so many `Taps`.
template <std::size_t Count, std::size_t Taps>
struct channel_sums {
    using Sums = sums_of<(sum_lanes > 1 ? Count : 1)>;
    Sums of[Count / count_of<Sums>];

    [[gnu::always_inline]] void add(const std::int8_t* codes) {
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k < Count / count_of<Sums>; ++k) of[k] += load<Sums>(codes + k);
    }
    [[gnu::always_inline]] std::int32_t operator[](std::size_t k) const {
        if constexpr (many_sums<Sums>)
            return of[0][k];
        else
            return of[k];
    }
};

#ifdef FOREGONE_INT8_M4
/// While they fit 16 bits, one instruction widens and adds every other code of a word.
template <std::size_t Taps>
    requires(Taps <= 256)
struct channel_sums<4, Taps> {
    std::uint32_t even, odd;

    [[gnu::always_inline]] void add(const std::int8_t* codes) {
        std::uint32_t four;
        __builtin_memcpy(&four, codes, 4);
        asm("sxtab16 %0, %0, %2\n sxtab16 %1, %1, %2, ror #8" : "+&r"(even), "+r"(odd) : "r"(four));
    }
    [[gnu::always_inline]] std::int32_t operator[](std::size_t k) const {
        return static_cast<std::int16_t>((k % 2 == 0 ? even : odd) >> k / 2 * 16);
    }
};
#endif

/// `finish(output, sum)`. Padding reads `pad(channel)`.
template <class Window>
[[gnu::always_inline]] constexpr void window_sums(const std::int8_t* x, const auto& pad, const auto& finish,
                                                  std::size_t first, std::size_t last) {
    for (std::size_t u = first; u < last; ++u) {
        const std::size_t c = u % Window::channels;
        std::int32_t sum = 0;
        Window::for_taps(u / Window::channels, [&](std::size_t at) {
            sum += Window::padded && at == Window::padding ? pad(c) : x[at * Window::channels + c];
        });
        finish(u, sum);
    }
}

template <class Window>
[[gnu::always_inline]] constexpr void window_sums(const std::int8_t* x, const auto& pad, const auto& finish) {
    if constexpr (tuned)
        if (!__builtin_is_constant_evaluated()) {
            constexpr std::size_t count = Window::channels < 4                             ? 1
                                          : Window::channels < sum_lanes || sum_lanes == 1 ? 4
                                                                                           : sum_lanes;
            using totals = channel_sums<count, Window::taps>;
            const auto add = [&](totals& sums, const std::int8_t* codes, std::size_t channel)
                                 FOREGONE_INT8_INLINE {
                                     std::int8_t padding[count];
                                     if (Window::padded && codes == nullptr) {
                                         for (std::size_t k = 0; k < count; ++k)
                                             padding[k] = static_cast<std::int8_t>(pad(channel + k));
                                         codes = padding;
                                     }
                                     sums.add(codes);
                                 };
            return fold_windows<Window, count>(x, totals{}, add,
                                               [&](std::size_t u, totals sums) FOREGONE_INT8_INLINE {
                                                   FOREGONE_INT8_UNROLL(8)
                                                   for (std::size_t k = 0; k < count; ++k)
                                                       finish(u + k, sums[k]);
                                               });
        }
    window_sums<Window>(x, pad, finish, 0, Window::positions * Window::channels);
}

/// Sets `y` to the largest codes. Padding counts for nothing.
template <class Window>
[[gnu::always_inline]] constexpr void window_maxima(const std::int8_t* x, std::int8_t* y, std::size_t first,
                                                    std::size_t last) {
    for (std::size_t u = first; u < last; ++u) {
        std::int8_t largest = INT8_MIN;
        Window::for_taps(u / Window::channels, [&](std::size_t at) {
            if (!Window::padded || at != Window::padding)
                if (const std::int8_t code = x[at * Window::channels + u % Window::channels]; code > largest)
                    largest = code;
        });
        y[u] = largest;
    }
}

/// The larger of each two codes. A Cortex-M4 compares the four in a word at once.
template <class Codes>
[[gnu::always_inline]] inline Codes larger_codes(Codes a, Codes b) {
#ifdef FOREGONE_INT8_HELIUM
    if constexpr (sizeof(Codes) == 16) {
        asm("vmax.s8 %q0, %q0, %q1" : "+w"(a) : "w"(b));
        return a;
    }
#endif
#if defined(FOREGONE_INT8_M4) || defined(FOREGONE_INT8_HELIUM)
    if constexpr (sizeof(Codes) == 4) {
        asm("ssub8 %0, %1, %2\n sel %0, %1, %2" : "=&r"(a) : "r"(a), "r"(b) : "cc");
        return a;
    }
#endif
    return a > b ? a : b;
}

template <class Window>
[[gnu::always_inline]] constexpr void window_maxima(const std::int8_t* x, std::int8_t* y) {
    if constexpr (tuned)
        if (!__builtin_is_constant_evaluated()) {
            constexpr std::size_t count = sum_lanes > 1 && Window::channels >= 16   ? 16
                                          : compares_words && Window::channels >= 4 ? 4
                                                                                    : 1;
            using Codes = std::conditional_t<count == 4, std::uint32_t, lanes<std::int8_t, count>>;
            using unaligned [[gnu::may_alias, gnu::aligned(1)]] = Codes;
            Codes lowest{};
            if constexpr (count == 4)
                lowest = 0x8080'8080;
            else
                lowest = static_cast<Codes>(lowest + INT8_MIN);
            return fold_windows<Window, count>(
                x, lowest,
                [](Codes& largest, const std::int8_t* codes, std::size_t) FOREGONE_INT8_INLINE {
                    if (!Window::padded || codes != nullptr)
                        largest = larger_codes<Codes>(largest, *reinterpret_cast<const unaligned*>(codes));
                },
                [y](std::size_t u, Codes largest)
                    FOREGONE_INT8_INLINE { *reinterpret_cast<unaligned*>(y + u) = largest; });
        }
    window_maxima<Window>(x, y, 0, Window::positions * Window::channels);
}

} // namespace foregone::kernels::int8
