#pragma once

/// Small networks that have every layer and activation of the library between them. Add a new one here.

#include <foregone/conformance.hpp>

#include <tuple>

namespace conforming {

namespace fg = foregone;
using fg::conformance, fg::dense, fg::input, fg::padding, fg::sequence, fg::stride;

using all = std::tuple<
    conformance<input<5>, fg::standardise, dense<6, fg::relu>, dense<4, fg::leaky_relu>, fg::rescale<>>,
    conformance<input<4>, dense<5, fg::tanh>, fg::gelu_tanh, dense<3, fg::softmax>>,
    conformance<input<3>, dense<4, fg::sigmoid>, dense<3, fg::log_softmax>>,
    conformance<input<4>, fg::residual<dense<4, fg::elu>>, fg::relu6>,
    conformance<input<3>,
                fg::concatenate<dense<2, fg::clip<-0.25, 0.5>>, fg::hard_swish, fg::softplus, sequence<>>>,
    conformance<input<5, 4, 2>, fg::standardise,
                fg::conv2d<3, fg::kernel{3, 2}, fg::gelu, fg::same_padding, stride<2, 1>>,
                fg::depthwise2d<2, padding<1>, fg::multiplier<2>>, fg::max_pool<2, stride<1>, padding<1, 0>>,
                fg::average_pool<2, fg::same_padding>, fg::dropout<0.25>, fg::conv2d<2, 1, fg::softmax>>,
    conformance<input<6, 4>, fg::prelu, fg::conv1d<4, 2, fg::groups<2>, fg::dilation<2>, fg::causal_padding>,
                fg::multiply<sequence<>, sequence<fg::global_average_pool, dense<4, fg::hard_sigmoid>>>,
                fg::slice<1, 3>, fg::permute<1, 0>, fg::flatten, fg::clamp>,
    conformance<input<4, 5>, fg::layer_norm, fg::add<fg::depthwise1d<2, fg::silu>, fg::global_max_pool>,
                fg::average_pool<2, padding<1>, fg::count_padding>, fg::log_softmax>>;

} // namespace conforming
