#pragma once

/// Small networks that have every layer and activation of the library between them. Add a new one here.

#include <foregone/conformance.hpp>

#include <tuple>

namespace conforming {

namespace fg = foregone;
using fg::conformance, fg::dense, fg::input;

using all = std::tuple<
    conformance<input<5>, fg::standardise, dense<6, fg::relu>, dense<4, fg::leaky_relu>, fg::rescale<>>,
    conformance<input<4>, dense<5, fg::tanh>, dense<3, fg::softmax>>,
    conformance<input<3>, dense<4, fg::sigmoid>, dense<3, fg::log_softmax>>,
    conformance<input<4>, fg::residual<dense<4, fg::elu>>, fg::relu6>,
    conformance<input<3>, fg::concatenate<dense<2, fg::clip<-0.25, 0.5>>, fg::sequence<>>>,
    conformance<input<6, 2>, fg::max_pool<3, fg::stride<1>>, fg::tanh>,
    conformance<input<4, 4, 2>, fg::max_pool<2>>>;

} // namespace conforming
