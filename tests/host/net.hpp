#pragma once

#include <foregone/layers/one_hot.hpp>
#include <foregone/model.hpp>

namespace fg = foregone;

using net =
    fg::network<fg::input<2>, fg::one_hot<fg::categories{1, "wet", "dry"}>, fg::dense<3, fg::softmax>>;
