#pragma once

/// Small convolutional networks of the kinds that PyTorch's users export, and single layers.

#include <foregone/model.hpp>

namespace shapes {

using namespace foregone;

template <std::size_t Filters, std::size_t Size, class... Options>
using padded = conv2d<Filters, Size, padding<Size / 2>, Options...>;

using activity = network<input<36, 3>, conv1d<8, 5, relu, same_padding>, max_pool<2>,
                         conv1d<11, 3, relu, same_padding>, max_pool<2>, dense<4, softmax>>;
using separable =
    network<input<15, 10, 1>, padded<10, 3, relu6, stride<2>>, depthwise2d<3, relu6, padding<1>>,
            conv2d<12, 1, relu6>, depthwise2d<3, relu6, padding<1>, stride<2>>, conv2d<12, 1, relu6>,
            global_average_pool, dense<4>>;
using lenet = network<input<12, 12, 1>, padded<6, 5, relu>, max_pool<2>, conv2d<10, 3, relu>, average_pool<2>,
                      dense<18, relu>, dense<10>>;
using resnet = network<input<8, 8, 3>, padded<4, 3, relu>, residual<padded<4, 3, relu>, padded<4, 3>>, relu,
                       add<sequence<padded<11, 3, relu, stride<2>>, padded<11, 3>>, conv2d<11, 1, stride<2>>>,
                       relu, global_average_pool, dense<7>>;
using excite =
    network<input<6, 6, 2>, padded<11, 3, hard_swish>,
            multiply<sequence<>, sequence<global_average_pool, dense<3, relu>, dense<11, hard_sigmoid>>>,
            global_average_pool, dense<5>>;

template <std::size_t Dilation>
using causal_block = residual<conv1d<6, 3, relu, causal_padding, dilation<Dilation>>>;
using tcn =
    network<input<26, 2>, conv1d<6, 1>, causal_block<1>, causal_block<2>, causal_block<4>, conv1d<1, 1>>;

using image_layer = network<input<14, 18, 12>, padded<20, 3, relu>>;
using first_layer = network<input<28, 28, 1>, conv2d<12, 5, relu, stride<2>>>;
using dilated_layer = network<input<90, 7>, conv1d<13, 5, relu, same_padding, dilation<3>>>;
using pointwise_layer = network<input<9, 9, 27>, conv2d<35, 1, relu>>;
using grouped_layer = network<input<9, 9, 24>, padded<18, 3, relu, groups<3>>>;
using depthwise_layer = network<input<11, 11, 44>, depthwise2d<5, relu, same_padding>>;
using multiplier_layer = network<input<60, 9>, depthwise1d<7, relu, multiplier<3>>>;

} // namespace shapes
