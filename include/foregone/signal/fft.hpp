#pragma once

/// The Fourier transform of real samples, as a function and as a layer: X[k] = Σ x[n]·exp(−2πi·kn/N), for k
/// up to N/2.

#include <foregone/graph/shape.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/signal/fft/transform.hpp>
#include <foregone/signal/sequence.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(not_a_power_of_two,
                 "an FFT takes 2, 4, 8 or another power of two of samples; pad them with zeros");

namespace detail {

template <class Entry, std::size_t Length>
using fft_mistake =
    first_mistake_of<unless<fft_size_for(Length) == Length, not_a_power_of_two<Entry, given_count<Length>>>,
                     unless_transformable<Entry, Length>>;

} // namespace detail

/// A row for each frequency, with its real and imaginary part. Samples that are not `double` give `float`.
template <fixed_row Row, std::size_t Length = length_of<Row>,
          class T = std::conditional_t<std::is_same_v<element_of<Row>, double>, double, float>>
[[nodiscard, gnu::flatten]] constexpr matrix<T, Length / 2 + 1, 2> rfft(const Row& x) {
    matrix<T, Length / 2 + 1, 2> bins;
    using mistake = detail::fft_mistake<Row, Length>;
    if constexpr (!std::is_void_v<mistake>) {
        refuse(error<mistake>);
        bins = {};
    } else {
        detail::fourier_transform<T, Length>::run(&x[0], [rows = +bins.rows](std::size_t k, T re, T im) {
            rows[k].cells[0] = re;
            rows[k].cells[1] = im;
        });
    }
    return bins;
}

/// A position for each frequency, with the real and the imaginary part of each channel in turn.
template <class T, std::size_t Length, std::size_t Channels>
struct fft_layer : detail::signal_layer<T, shape<Length, Channels>, shape<Length / 2 + 1, 2 * Channels>> {
    using transform = detail::fourier_transform<T, Length>;

    static constexpr char name[] = "fft";
    static constexpr std::size_t scratch_bytes = transform::scratch_bytes;
    static constexpr steps forward_steps = steps{Channels} * transform::cost;

    [[gnu::flatten]] static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t c = 0; c < Channels; ++c)
                transform::template run<Channels>(x[r].cells + c,
                                                  [cells = z[r].cells + 2 * c](std::size_t k, T re, T im) {
                                                      cells[2 * Channels * k] = re;
                                                      cells[2 * Channels * k + 1] = im;
                                                  });
    }
};

struct fft {
    static constexpr bool fixed = true;

    template <class Shape>
    using mistake = first_mistake_of<detail::unless_sequence<fft, Shape>,
                                     detail::fft_mistake<fft, detail::as_sequence<Shape>::positions>>;

    template <class T, class Shape, class Seen = detail::as_sequence<Shape>>
    using layer = fft_layer<T, Seen::positions, Seen::channels>;
};

} // namespace foregone
