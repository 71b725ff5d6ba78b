#include <foregone/signal.hpp>

namespace fg = foregone; // NOLINT(misc-unused-alias-decls): the cases use it

#ifdef NOT_A_STATISTIC
// expect: list at least one of mean
// expect: not_a_statistic<.*relu
fg::network<fg::input<64, 3>, fg::features<fg::mean, fg::relu>, fg::dense<1>> model;
#endif

#ifdef TOO_MANY_BANDS
// expect: too short for so many bands
// expect: bands<6>.*shape<8, 3>
fg::network<fg::input<8, 3>, fg::features<fg::bands<6>>, fg::dense<1>> model;
#endif

#ifdef FILTER_ON_A_FLAT_ROW
// expect: give it input<length, channels>
fg::network<fg::input<64>, fg::low_pass<100, 5>, fg::dense<1>> model;
#endif

#ifdef CUTOFF_TOO_HIGH
// expect: below half the sample rate
fg::network<fg::input<64, 1>, fg::low_pass<100, 50>, fg::dense<1>> model;
#endif

#ifdef NOT_A_POWER_OF_TWO
// expect: pad them with zeros
// expect: given_count<100>
auto bins = fg::rfft(fg::vector<float, 100>{});
#endif

#ifdef TRANSFORM_TOO_LONG
// expect: up to 8192 samples
fg::network<fg::input<16000>, fg::features<fg::bands<6>>, fg::dense<1>> model;
#endif

#ifdef FRAME_TOO_LONG
// expect: up to as many as the signal has
fg::network<fg::input<400>, fg::mfcc<16000>, fg::dense<1>> model;
#endif

#ifdef MEL_BANDS_TOO_HIGH
// expect: up to half the sample rate
fg::network<fg::input<800>, fg::mfcc<8000, fg::mfcc_options{.highest_hz = 7600}>, fg::dense<1>> model;
#endif

#ifdef TOO_MANY_COEFFICIENTS
// expect: up to as many as it has bands
fg::network<fg::input<800>, fg::mfcc<8000, fg::mfcc_options{.bands = 8}>, fg::dense<1>> model;
#endif

#ifdef MEL_BANDS_OF_SAMPLES
// expect: takes the spectrogram of one channel
fg::network<fg::input<800>, fg::mel_bands<8000>, fg::dense<1>> model;
#endif

#ifdef FRONT_DOES_NOT_FIT
// expect: as many numbers as the model takes
// expect: expected_count<4>.*given_count<3>
auto model =
    fg::with_front<fg::input<8, 3>, fg::features<fg::rms>>(fg::network<fg::input<4>, fg::dense<1>>{});
#endif

#ifdef FRONT_THAT_LEARNS
// expect: only fixed layers
auto model = fg::with_front<fg::input<8>, fg::dense<4>>(fg::network<fg::input<4>, fg::dense<1>>{});
#endif

#ifdef SOUND_AT_OTHER_RATE
// expect: another sample rate than the model is designed for
// expect: model_rate<16000>.*data_rate<8000>
#include <foregone/data/wav.hpp>
constexpr fg::sound<480, 1, 8000> clip{};
constexpr fg::network<fg::input<480>, fg::mfcc<16000>, fg::dense<1>> model{};
constexpr auto answer = fg::predict<model, clip>();
#endif

#ifdef SAMPLES_FOR_WINDOWS
// expect: cut it first, with fg::windows
// expect: shape<4, 3>
#include <foregone/train.hpp>
constexpr fg::dataset<double, 8, 3, 1> samples{};
constexpr auto model =
    fg::train<fg::network<fg::input<4, 3>, fg::features<fg::mean>, fg::dense<1>>, samples>();
#endif

#ifdef FEATURES_BEHIND_WEIGHTS
// expect: put them before all layers with weights
#include <foregone/train.hpp>
constexpr fg::dataset<double, 2, 4, 2> rows{};
constexpr auto model =
    fg::train<fg::network<fg::input<4, 1>, fg::conv1d<2, 2>, fg::features<fg::mean>>, rows>();
#endif
