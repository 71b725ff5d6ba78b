#pragma once

/// Networks that are more than a chain of dense layers, and layers of a user's own that declare a form.

#include "../convolution.hpp"

#include <foregone/model.hpp>

#include <cstddef>

namespace graphs {

namespace fg = foregone;

/// A maximum that is a join: the larger of two signals, cell by cell.
template <class T, class Shape>
struct larger_layer {
    using scalar = T;
    using activation = fg::linear;
    using form = fg::forms::maximum;
    static constexpr std::size_t inputs = Shape::size, second_inputs = inputs, outputs = inputs;
    static constexpr std::size_t terms = 2, multiply_accumulates = 0;

    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return term * inputs + output;
    }

    static constexpr void forward(const auto& a, const auto& b, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) z[r][u] = a[r][u] > b[r][u] ? a[r][u] : b[r][u];
    }
};

struct larger {
    template <class T, class A, class B>
    using layer = larger_layer<T, A>;
};

template <class T>
using residuals = fg::basic_network<
    T, fg::input<2>, fg::dense<4, fg::relu>,
    fg::residual<fg::dense<3, fg::tanh>, fg::residual<fg::dense<3, fg::relu>>, fg::dense<4>>, fg::relu,
    fg::dense<2>>;

using side_by_side = fg::network<fg::input<2>,
                                 fg::concatenate<fg::dense<3, fg::relu>, fg::sequence<>,
                                                 fg::sequence<fg::dense<2>, fg::dense<1, fg::tanh>>>,
                                 fg::dense<6>, fg::max_pool<3, fg::stride<1>>, fg::tanh, fg::dense<2>>;

/// The skips from signal 1 to 4 and from 2 to 5 cross, and the last layer reads one signal twice.
using crossing = fg::network<fg::input<2>, fg::dense<3, fg::relu>, fg::dense<3, fg::tanh>,
                             fg::dense<3, fg::relu>, fg::reading<fg::addition, 1, 3>,
                             fg::reading<fg::concatenation, 3, 1>, fg::reading<fg::addition, 1, 1>>;

using sliding =
    fg::network<fg::input<9, 2>, convolution<3, fg::relu, 2>, fg::residual<convolution<1, fg::tanh, 2>>,
                fg::max_pool<2>, convolution<2, fg::linear, 2>>;

using image = fg::network<fg::input<4, 3, 2>, fg::max_pool<2, fg::stride<1>>, fg::dense<3, fg::softmax>>;

using padded = fg::network<fg::input<3, 3, 2>, fg::standardise, fg::conv2d<2, 2, fg::same_padding>,
                           fg::average_pool<2, fg::stride<1>, fg::padding<1, 0>>,
                           fg::depthwise2d<2, fg::relu, fg::stride<2>, fg::padding<1>>>;

/// A gate for each channel, a square, and a value for each position that is added to all its channels.
using gated = fg::network<fg::input<2, 2>, fg::multiply<fg::sequence<>, fg::dense<2, fg::hard_sigmoid>>,
                          fg::add<fg::multiply<fg::sequence<>, fg::sequence<>>, fg::conv1d<1, 1, fg::silu>>,
                          fg::prelu, fg::log_softmax>;

using normalised = fg::network<fg::input<2, 3>, fg::layer_norm, fg::softmax, fg::dense<4, fg::gelu>,
                               fg::basic_layer_norm<0.5>, fg::dense<2>>;

/// Nothing before or after these leaves room in which a fault could hide.
using lone_product = fg::network<fg::input<2>, fg::multiply<fg::slice<0, 1>, fg::sequence<>>>;
using lone_prelu = fg::network<fg::input<2>, fg::prelu>;
using lone_norm = fg::network<fg::input<3>, fg::layer_norm>;
using lone_gates =
    fg::network<fg::input<1>,
                fg::concatenate<fg::gelu, fg::gelu_tanh, fg::hard_swish, fg::softplus, fg::clamp>>;

using lone_gru = fg::network<fg::input<4, 1>, fg::gru<2, fg::all_steps>>;
using lone_lstm =
    fg::network<fg::input<3, 2>, fg::recurrent<fg::clipped_lstm_cell<0.7>, 2, fg::all_steps_and_cell>>;

/// The second signal of the LSTM is its first state.
using continued = fg::basic_network<double, fg::input<2, 2>, fg::dense<2>, fg::reading<fg::lstm<1>, 2, 1>>;

using either =
    fg::network<fg::input<2>, fg::branches<larger, fg::dense<3>, fg::dense<3, fg::elu>>, fg::dense<2>>;

} // namespace graphs
