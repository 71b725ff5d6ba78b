#pragma once

/// The six networks on which other libraries have been measured, and three of odd sizes.

#include <foregone/model.hpp>

#include <cstddef>

namespace shapes {

namespace fg = foregone;

template <std::size_t Units>
using hidden = fg::dense<Units, fg::relu>;

using xor_gate = fg::network<fg::input<2>, hidden<2>, fg::dense<1>>;
using sine = fg::network<fg::input<1>, hidden<16>, hidden<16>, fg::dense<1>>;
using iris = fg::network<fg::input<4>, hidden<8>, fg::dense<3, fg::softmax>>;
using tanh = fg::network<fg::input<16>, fg::dense<32, fg::tanh>, fg::dense<32, fg::tanh>, fg::dense<4>>;
using mid = fg::network<fg::input<64>, hidden<32>, fg::dense<10>>;
using ad = fg::network<fg::input<640>, hidden<128>, hidden<128>, hidden<128>, hidden<128>, hidden<8>,
                       hidden<128>, hidden<128>, hidden<128>, hidden<128>, fg::dense<640>>;

/// With 2,000 to 5,000 weights.
using odd_narrow = fg::network<fg::input<99>, hidden<21>, fg::dense<3>>;
using odd_deep = fg::network<fg::input<23>, hidden<49>, hidden<18>, fg::dense<9>>;
using odd_broad = fg::network<fg::input<17>, hidden<67>, hidden<35>, fg::dense<11>>;

} // namespace shapes
