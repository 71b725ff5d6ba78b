#pragma once

/// All that the recipe and the program have in common.

#include <foregone/foregone.hpp>

namespace fg = foregone;

using net =
    fg::network<fg::input<8, 8, 1>, fg::conv2d<16, 3, fg::relu>, fg::max_pool<2>, fg::dense<10, fg::softmax>>;
