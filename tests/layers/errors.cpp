#include <foregone/model.hpp>

namespace fg = foregone; // NOLINT(misc-unused-alias-decls): the cases use it

#ifdef CONVOLUTION_ON_A_FLAT_ROW
// expect: put a reshape in front
// expect: wrong_number_of_axes<.*conv2d<4
fg::network<fg::input<64>, fg::conv2d<4, 3, fg::relu>, fg::dense<1>> model;
#endif

#ifdef KERNEL_TOO_LARGE
// expect: add same_padding
// expect: shape<2, 2, 4>
fg::network<fg::input<4, 4, 1>, fg::conv2d<4, 3>, fg::conv2d<4, 3>, fg::dense<1>> model;
#endif

#ifdef OPTION_TWICE
// expect: each of its options once
// expect: stride<2>.*stride<1>
fg::network<fg::input<8, 1>, fg::conv1d<4, 3, fg::stride<2>, fg::stride<1>>, fg::dense<1>> model;
#endif

#ifdef OPTION_OF_ANOTHER_LAYER
// expect: each of its options once
// expect: max_pool<.*relu
fg::network<fg::input<8, 1>, fg::max_pool<2, fg::relu>, fg::dense<1>> model;
#endif

#ifdef GROUPS_DO_NOT_DIVIDE
// expect: must divide
// expect: shape<8, 3>
fg::network<fg::input<8, 3>, fg::conv1d<4, 3, fg::groups<2>>, fg::dense<1>> model;
#endif

#ifdef POOL_ON_PADDING
// expect: hold some of the signal
// expect: padding<2>
fg::network<fg::input<8, 1>, fg::max_pool<2, fg::padding<2>>, fg::dense<1>> model;
#endif

#ifdef RESHAPE_LOSES_CELLS
// expect: must multiply to
// expect: shape<64>.*reshape<8, 7, 1>
fg::network<fg::input<64>, fg::reshape<8, 7, 1>, fg::conv2d<4, 3>, fg::dense<1>> model;
#endif

#ifdef SLICE_PAST_THE_END
// expect: within its axis
// expect: slice<2, 5>.*shape<8, 3>
fg::network<fg::input<8, 3>, fg::slice<2, 5>, fg::dense<1>> model;
#endif

#ifdef AXIS_TWICE
// expect: each axis of the shape
// expect: permute<1, 1>
fg::network<fg::input<8, 3>, fg::permute<1, 1>, fg::dense<1>> model;
#endif

#ifdef PRODUCT_OF_OTHER_SHAPES
// expect: multiplied must have one shape
// expect: shape<8, 3>.*shape<2>
fg::network<fg::input<8, 3>, fg::multiply<fg::sequence<>, fg::dense<2>>, fg::dense<1>> model;
#endif

#ifdef NORM_OF_ONE_CHANNEL
// expect: at least two channels
// expect: shape<8, 1>
fg::network<fg::input<8, 1>, fg::layer_norm, fg::dense<1>> model;
#endif

#ifdef ALL_DROPPED
// expect: not including 1
// expect: wrong_dropout_rate
fg::network<fg::input<8>, fg::dropout<1.0>, fg::dense<1>> model;
#endif

#ifdef RECURRENT_AFTER_LAST_STEP
// expect: before this one all_steps
// expect: shape<4>
fg::network<fg::input<8, 3>, fg::gru<4>, fg::gru<4>, fg::dense<1>> model;
#endif

#ifdef RECURRENT_WITH_ACTIVATION
// expect: only last_step or all_steps
fg::network<fg::input<8, 3>, fg::lstm<4, fg::relu>, fg::dense<1>> model;
#endif

#ifdef OPTION_OUTSIDE_ITS_LAYER
// expect: an option goes inside its layer
fg::network<fg::input<8, 1>, fg::conv1d<4, 3>, fg::stride<2>, fg::dense<1>> model;
#endif

#ifdef ONE_BRANCH
// expect: two branches or more
// expect: too_few_branches<.*dense<8
fg::network<fg::input<8>, fg::add<fg::dense<8>>, fg::dense<1>> model;
#endif
