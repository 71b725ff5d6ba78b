#include "samples.hpp"

#include <foregone/conformance.hpp>
#include <foregone/signal.hpp>

#include <catch.hpp>

#include <complex>
#include <cstdint>
#include <numbers>

namespace fg = foregone;

namespace {

// From numpy.fft.rfft, and from TensorFlow 2.19's tf.signal in float64.
constexpr double fft_of_two_channels[] = {
    -5116, 0,   -5054,       0,           -980.187338, 1310.84838, -491.187338, 980.240295, -495,  719,
    -607,  831, -763.812662, -127.151624, -274.812662, 520.240295, -6,          0,          -1320, 0};
constexpr double stft_of_two_channels[] = {
    2376.24717, 1473.64231, 209.588058, 289.68985,  202.468724, 351.925375, 394.408617, 406.266545,
    415.24717,  2059.99717, 1684.50645, 905.238877, 356.413579, 204.579305, 146.890154, 363.618825,
    566.961828, 636.50283,  269.762196, 976.514193, 820.585928, 348.860753, 234.624165, 244.824312,
    287.827057, 345.72956,  376.262196, 1161.0122,  916.886247, 376.666837, 375.347218, 581.108786,
    586.92735,  412.776572, 235.82809,  226.012196};
constexpr double log_mel[] = {10.7755734, 10.0884808, 9.75203695, 9.57499548, 9.35504921, 9.45161278,
                              9.08564314, 8.88215445, 9.20637841, 10.7757248, 10.0404558, 9.46866358,
                              9.55128307, 9.46777371, 9.04201934, 8.91365023, 9.08184996, 9.26430833};
constexpr double mfcc_at_16000[] = {84.4594794,  -1.67125059,  -0.78662369,  -0.804762229, -0.529421569,
                                    -1.24589617, -0.851522557, -0.476677356, -0.119804065, 0.490079893,
                                    84.3561453,  -1.72650917,  -0.102997282, -1.0027296,   -0.989918465,
                                    -1.12067922, -0.503965286, -0.531409445, -0.389635911, -0.245156217};
constexpr double mfcc_statistics[] = {9.02847952,  0.290769081, 0.977930347, 0.138481261,
                                      0.381280858, 0.138913924, 0.164091123, 0.208221313};

constexpr fg::mfcc_options slow{.frame = 100,
                                .hop = 50,
                                .bands = 9,
                                .coefficients = 4,
                                .lowest_hz = 30,
                                .highest_hz = 450,
                                .divide_by_peak = true};
using statistics_of_mfcc =
    fg::network<fg::input<400>, fg::mfcc<1000, slow>, fg::features<fg::mean, fg::standard_deviation>>;

/// The largest distance from the transform's definition, as a share of the samples' length.
template <class T, std::size_t Length>
double fft_error() {
    auto x = synthetic_samples<T, Length>();
    const auto bins = fg::rfft(x);
    double most = 0, squares = 0;
    for (const T sample : x) squares += std::norm(static_cast<double>(sample));
    for (std::size_t k = 0; k <= Length / 2; ++k) {
        std::complex<double> rest{static_cast<double>(bins[k][0]), static_cast<double>(bins[k][1])};
        for (std::size_t n = 0; n < Length; ++n)
            rest -= static_cast<double>(x[n]) *
                    std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(k * n % Length) / Length);
        most = std::fmax(most, std::abs(rest));
    }
    return most / std::sqrt(squares);
}

} // namespace

TEST_CASE("rfft is the Fourier transform, in one, two and three passes") {
    CHECK(fft_error<float, 2>() < 1e-15);
    CHECK(fft_error<float, 32>() < 1e-6);
    CHECK(fft_error<std::int16_t, 64>() < 1e-6);
    CHECK(fft_error<float, 512>() < 2e-6);
    CHECK(fft_error<double, 1024>() < 1e-13);
}

TEST_CASE("fft and spectrogram take each channel on its own") {
    CHECK(distance(fg::network<fg::input<8, 2>, fg::fft>{}(synthetic_samples<float, 16>()),
                   fft_of_two_channels, 1000) < 1e-6);
    using short_frames = fg::network<fg::input<24, 2>, fg::spectrogram<12, 7>>;
    STATIC_REQUIRE(std::is_same_v<short_frames::layer_type<0>::output_shape, fg::shape<2, 18>>);
    CHECK(distance(short_frames{}(synthetic_samples<std::int16_t, 48>()), stft_of_two_channels, 1000) < 1e-6);
}

TEST_CASE("mel bands and MFCCs are TensorFlow's") {
    using in_layers =
        fg::network<fg::input<160>, fg::spectrogram<100>, fg::mel_bands<1000, 9, 0>, fg::log_magnitude>;
    CHECK(distance(in_layers{}(synthetic_samples<float, 160>()), log_mel) < 1e-6);
    CHECK(distance(fg::network<fg::input<800>, fg::mfcc<16000>>{}(synthetic_samples<float, 800>()),
                   mfcc_at_16000) < 1e-5);
    CHECK(distance(statistics_of_mfcc{}(synthetic_samples<std::int16_t, 400>()), mfcc_statistics) < 1e-5);
}

TEST_CASE("a frame on its own has the bits that it has in the clip") {
    using net = fg::network<fg::input<800>, fg::mfcc<16000>>;
    using layer = net::layer_type<0>;
    STATIC_REQUIRE((fg::framing_layer<layer> && layer::sample_rate == 16000));
    STATIC_REQUIRE(!fg::framing_layer<statistics_of_mfcc::layer_type<0>>);
    auto x = synthetic_samples<float, 800>();
    fg::vector<float, 20> by_frames{};
    for (std::size_t f = 0; f < 2; ++f) layer::forward_frame(&x[f * layer::frame_hop], &by_frames[f * 10]);
    CHECK(by_frames == net{}(x));
}

TEST_CASE("silence has no peak to divide by, and stays finite") {
    const auto y = statistics_of_mfcc{}(fg::vector<std::int16_t, 400>{});
    CHECK(std::abs(y[0] - std::sqrt(18.0F) * std::log(1e-6F)) < 1e-4F);
}

TEST_CASE("spectra conform") {
    using in_layers = fg::conformance<fg::input<52>, fg::spectrogram<16, 12>, fg::mel_bands<1000, 4>,
                                      fg::log_magnitude, fg::fft>;
    CHECK(in_layers::same_bits());
    CHECK(in_layers::save_and_load());

    using in_one = fg::conformance<fg::input<150>, fg::mfcc<1000, slow>, fg::dense<2>>;
    CHECK(in_one::same_bits());
    CHECK(in_one::int8());
}
