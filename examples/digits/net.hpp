#pragma once

/// All that the recipe and the program have in common.

#include <foregone/foregone.hpp>

namespace fg = foregone;

using net = fg::network<fg::input<64>, fg::dense<32, fg::relu>, fg::dense<10, fg::softmax>>;
