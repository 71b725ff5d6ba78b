#pragma once

/// From a filter's frequencies to its cascade of biquads, as `scipy.signal.butter` and `iirnotch` design
/// them.
///
/// Each section is an analogue prototype with the denominator s² + damping·ω·s + ω². The bilinear transform
/// makes it digital, and bends its frequencies, so they are bent the other way first: ω = tan(π·Hz / rate).

#include <foregone/math/elementary.hpp>
#include <foregone/math/trigonometric.hpp>

#include <cstddef>

namespace foregone::detail {

enum class filter_kind { low_pass, high_pass, band_pass, notch };

/// Of a band, `first` and `second` are its edges. Of a notch they are its centre and its quality.
struct filter_request {
    filter_kind kind;
    std::size_t sample_rate, order;
    double first, second = 0;

    static constexpr std::size_t highest_order = 16;

    [[nodiscard]] constexpr bool valid() const {
        const auto inside = [this](double hz) { return hz > 0 && 2 * hz < static_cast<double>(sample_rate); };
        return order > 0 && order <= highest_order && inside(first) &&
               (kind != filter_kind::band_pass || (first < second && inside(second))) &&
               (kind != filter_kind::notch || (second > 0 && inside(first / second)));
    }

    [[nodiscard]] constexpr std::size_t sections() const {
        return kind == filter_kind::band_pass ? order : (order + 1) / 2;
    }

    [[nodiscard]] constexpr double warped(double hz) const {
        const double angle = math::pi<double> * hz / static_cast<double>(sample_rate);
        return math::sin(angle) / math::cos(angle);
    }
};

struct analogue_section {
    double frequency, damping;
    double gain = 1; ///< of the band-pass output, ω·s over the denominator
    bool first_order = false;
};

/// Butterworth's poles lie evenly on the left half of the unit circle. Pair `index` is at −re ± i·im, and the
/// last of an odd order is the single pole −1.
constexpr analogue_section section_of(filter_request request, std::size_t index) {
    const double omega = request.warped(request.first);
    if (request.kind == filter_kind::notch) {
        const double damping = request.warped(request.first / request.second) * (1 + omega * omega) / omega;
        return {omega, damping, damping};
    }
    const std::size_t pair = request.kind == filter_kind::band_pass ? index / 2 : index;
    const double re = math::sin_of_turn(2 * pair + 1, 4 * request.order),
                 im = math::cos_of_turn(2 * pair + 1, 4 * request.order);
    if (request.kind != filter_kind::band_pass) return {omega, 2 * re, 1, im == 0};

    // For a band, each pole p becomes the two roots of s² − p·width·s + centre², which are h ± √(h² −
    // centre²) with h = p·width/2.
    const double upper = request.warped(request.second), width = upper - omega,
                 centre_squared = omega * upper;
    if (im == 0)
        return {math::sqrt(centre_squared), width / math::sqrt(centre_squared),
                width / math::sqrt(centre_squared)};
    const double h_re = re * width / 2, h_im = im * width / 2;
    const double square_re = h_re * h_re - h_im * h_im - centre_squared, square_im = 2 * h_re * h_im;
    const double size = math::sqrt(square_re * square_re + square_im * square_im);
    const double greater = math::sqrt((size + math::magnitude(square_re)) / 2),
                 lesser = square_im / (2 * greater);
    const double sign = index % 2 == 0 ? 1 : -1;
    const double pole_re = h_re + sign * (square_re > 0 ? greater : lesser),
                 pole_im = h_im + sign * (square_re > 0 ? lesser : greater);
    const double frequency = math::sqrt(pole_re * pole_re + pole_im * pole_im);
    return {frequency, 2 * pole_re / frequency, width / frequency};
}

} // namespace foregone::detail
