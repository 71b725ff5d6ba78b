#pragma once

/// Beside the peers' shapes, some to find what tuning for those has missed.

#include "../peer_shapes.hpp"

namespace shapes {

using odd = fg::network<fg::input<13>, hidden<37>, hidden<19>, fg::dense<7>>;
using one_output = fg::network<fg::input<30>, hidden<64>, fg::dense<1, fg::sigmoid>>;
using wide = fg::network<fg::input<784>, hidden<32>, fg::dense<10, fg::softmax>>;
using dot = fg::network<fg::input<784>, fg::dense<1>>;

} // namespace shapes
