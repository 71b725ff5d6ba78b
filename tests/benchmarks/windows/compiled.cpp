// From CSV to a trained model, in the compiler. `run` gives it the file and the HOP.
#include <foregone/foregone.hpp>

#include <motion_csv.hpp>

namespace fg = foregone;

constexpr auto takes = fg::read_csv<motion_csv, "activity", fg::recordings{"take"}, fg::ignoring{"ms"}>();
constexpr auto clips = fg::windows<takes, 128, fg::hop{HOP}>();
static_assert(clips.size() == 500);

using net = fg::network<fg::input<128, 3>, fg::features<fg::mean, fg::standard_deviation, fg::bands<6>>,
                        fg::dense<16, fg::relu>, fg::dense<4, fg::softmax>>;
#ifdef STAGED
FOREGONE_TRAIN(model, net, clips);
#else
constexpr auto model = fg::train<net, clips>();
#endif
static_assert(fg::accuracy<model, clips>() > 0.99);
