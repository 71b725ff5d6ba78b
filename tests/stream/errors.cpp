#include <foregone/signal.hpp>
#include <foregone/stream.hpp>

namespace fg = foregone;

using net = fg::network<fg::input<8, 3>, fg::conv1d<2, 3>, fg::global_max_pool, fg::dense<1>>;
[[maybe_unused]] constexpr net model;

#ifdef TOO_FEW_CHANNELS
// expect: a number for each channel
// expect: expected_count<3>.*given_count<2>
const auto answer = fg::stream{model, fg::hop{2}}.push({1, 2});
#endif

#ifdef STEP_THROUGH_A_POOL
// expect: needs the whole sequence
// expect: max_pool_layer
net::state memory;
const auto outputs = model.step(memory, fg::vector{1.F, 2.F, 3.F});
#endif

#ifdef HOP_BETWEEN_FRAMES
// expect: a multiple of the hop of the frames|a_multiple_of_the_hop_of_the_frames
constexpr fg::network<fg::input<32>, fg::spectrogram<8, 4>, fg::dense<1>> spectral;
void listen() { fg::stream live{spectral, fg::hop{6}}; }
#endif

#ifdef BARE_HOP
// expect: a stream takes fg::hop
fg::stream live{model, 2};
bool on_sample(float x) { return live.push({x, x, x}).has_value(); }
#endif

#ifdef RESULT_OF_TRAINING
// expect: holds it as .model
struct {
    net model;
} result;
fg::stream live{result, fg::hop{2}};
#endif

#ifdef TEMPORARY_MODEL
// expect: keep that in a variable of its own
void listen() { fg::stream live{net{}, fg::hop{2}}; }
#endif

#ifdef FRACTIONS_INTO_INTEGERS
// expect: would drop the fractions
fg::stream live{model, fg::hop{2}, fg::samples_of<short>};
void on_sample(float x) { live.push({x, x, x}); }
#endif
