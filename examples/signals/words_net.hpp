#pragma once

/// All that the recipe and the program have in common.

#include <foregone/foregone.hpp>

#include <cstddef>

namespace fg = foregone;

/// 32 frames, 20 ms apart, hold one word.
inline constexpr fg::mfcc_options frames{.frame = 512, .hop = 441, .bands = 24};
inline constexpr std::size_t word_length = frames.frame + 31 * frames.hop;

using words_net =
    fg::network<fg::input<word_length, 1>, fg::mfcc<22'050, frames>, fg::conv1d<12, 3, fg::relu>,
                fg::global_average_pool, fg::dense<4, fg::softmax>>;
