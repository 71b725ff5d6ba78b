#pragma once

#include <foregone/data.hpp>
#include <foregone/quantize.hpp>
#include <foregone/train.hpp>
#include <iris_csv.hpp>

namespace fg = foregone;

using net = fg::network<fg::input<4>, fg::dense<8, fg::relu>, fg::dense<3, fg::softmax>>;

constexpr auto flowers = fg::read_csv<iris_csv, "species">();
constexpr auto trained = fg::train<net, flowers, fg::adam{0.05}, fg::epochs{6}>();
constexpr auto small = fg::quantize<trained, flowers>();

/// From millimetres to thousandths.
inline constexpr auto model = fg::integer_only<small, fg::scales{.inputs = 10, .outputs = 1000}>();
static_assert(model.classify({51, 35, 14, 2}) == 0);
