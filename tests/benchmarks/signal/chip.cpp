/// Prints the instructions and the stack of one piece of WORK. With CMSIS defined, that library does it.

#include <foregone/signal.hpp>

#include <board.hpp>

#ifdef CMSIS
#include <arm_math.h>
#endif

#include <cstddef>
#include <cstdint>

namespace fg = foregone;

float samples[768], results[514];
std::int16_t readings[768];
std::int32_t levels[24];

namespace work {

inline void nothing() {}

#ifdef CMSIS

/// The structures are set up beforehand, and only for the one length, which keeps the other tables out.
template <arm_status (*Initialise)(arm_rfft_fast_instance_f32*)>
void rfft() {
    static arm_rfft_fast_instance_f32 instance;
    if (instance.fftLenRFFT == 0) Initialise(&instance);
    arm_rfft_fast_f32(&instance, samples, results, 0);
}
inline void fft_64() { rfft<arm_rfft_fast_init_64_f32>(); }
inline void fft_256() { rfft<arm_rfft_fast_init_256_f32>(); }
inline void fft_512() { rfft<arm_rfft_fast_init_512_f32>(); }

/// The same triangles as foregone's, in CMSIS-DSP's layout.
struct mel_tables {
    static constexpr auto& ours =
        fg::detail::mel_filters_for<float, 257, fg::detail::mel_range{16000, 40, 20, 8000}>;
    std::uint32_t starts[40]{}, lengths[40]{};
    float weights[2 * (ours.end - ours.first)]{}, cosines[10 * 40]{};

    constexpr mel_tables() {
        for (std::size_t band = 0, bin = 0, at = 0; band < 40; bin += ours.bins_between[band++]) {
            starts[band] = ours.first + bin;
            lengths[band] = ours.bins_between[band] + ours.bins_between[band + 1];
            for (std::size_t k = 0; k < lengths[band]; ++k)
                weights[at++] = k < ours.bins_between[band] ? ours.shares[bin + k] : 1 - ours.shares[bin + k];
            for (std::size_t k = 0; k < 10; ++k)
                cosines[40 * k + band] = fg::detail::cosine_transform<float, 40, 10>[band][k];
        }
    }
};

inline void mfcc() {
    static constexpr mel_tables tables;
    static arm_mfcc_instance_f32 instance;
    if (instance.fftLen == 0)
        arm_mfcc_init_512_f32(&instance, 40, 10, tables.cosines, tables.starts, tables.lengths,
                              tables.weights, fg::detail::hann<float, 512>.cells);
    float scratch[514];
    arm_mfcc_f32(&instance, samples, results, scratch);
}

#else

template <class Entry, std::size_t... Sizes>
using layer = typename Entry::template layer<float, fg::shape<Sizes...>>;

template <class Entry, std::size_t... Sizes>
void forward(const auto* x) {
    const fg::row_view<std::remove_pointer_t<decltype(x)>> in[] = {{x}};
    fg::row_view<float> out[] = {{results}};
    layer<Entry, Sizes...>::forward(in, out, 1);
}

using motion = fg::features<fg::mean, fg::standard_deviation, fg::bands<6>>;

inline void fft_64() { forward<fg::fft, 64>(+samples); }
inline void fft_256() { forward<fg::fft, 256>(+samples); }
inline void fft_512() { forward<fg::fft, 512>(+samples); }
inline void mfcc() {
    forward<fg::mfcc<16000, fg::mfcc_options{.frame = 512, .highest_hz = 8000}>, 512>(+samples);
}
inline void biquad() { forward<fg::low_pass<100, 5>, 256, 3>(+samples); }
inline void features() { forward<motion, 256, 3>(+readings); }
inline void integer_features() { layer<motion, 256, 3>::forward_in_integers(+readings, +levels); }

#endif

} // namespace work

/// CMSIS-DSP overwrites its samples, so they are made anew.
[[gnu::noinline]] void fill() {
    for (std::size_t n = 0; n < 768; ++n)
        samples[n] = readings[n] = static_cast<std::int16_t>(n * n * 7 % 601);
}

int main() {
    const auto once = [] { work::WORK(); };
    fill();
    const std::uint32_t stack = board::stack_bytes(once);
    fill();
    board::print(board::instructions(once), " ", stack);
}
