// Jobs that only g++ cannot afford, because it keeps intermediate values.
#include <foregone/train.hpp>

namespace fg = foregone;

using net = fg::network<fg::input<8>, fg::dense<128, fg::relu>, fg::dense<128, fg::relu>, fg::dense<1>>;
using small_net = fg::network<fg::input<8>, fg::dense<32, fg::relu>, fg::dense<1>>;
[[maybe_unused]] constexpr fg::dataset<double, 2000, 8, 1> rows{};

#ifdef TRAINING
// expect: too_much_memory<.*estimated_megabytes<[0-9]+>.*limit_in_megabytes<3400>
// expect: FOREGONE_TRAIN
constexpr auto model = fg::train<small_net, rows, fg::epochs{20}>();
#endif

#ifdef SCORING
// expect: too_much_memory<.*estimated_megabytes<[0-9]+>
// expect: FOREGONE_SCORE
constexpr net zero{};
static_assert(fg::rmse<zero, rows>() < 1);
#endif
