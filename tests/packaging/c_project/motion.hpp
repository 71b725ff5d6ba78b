#pragma once

#include <foregone/model.hpp>

namespace fg = foregone;

/// It has the name that the other model has.
inline constexpr auto model =
    fg::network<fg::input<8, 2>, fg::conv1d<3, 2, fg::tanh>, fg::gru<4>, fg::dense<2, fg::softmax>>::random();
