#pragma once

/// The network of version3.fgw, and in int8 of version3_int8.fgw. Their numbers are synthetic. Like the older
/// samples, they were packed from the specification and must never change.

#include <foregone/model.hpp>
#include <foregone/quantize.hpp>

namespace fg = foregone;

using version3_net = fg::network<fg::input<4>, fg::residual<fg::dense<4, fg::relu>>, fg::max_pool<2>>;
using version3_int8 = fg::int8_model_for<version3_net>;
