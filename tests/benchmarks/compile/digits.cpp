// Digits 64-16-10 for the compile-time benchmark, with every fifth row held out.
#include <foregone/foregone.hpp>

#include <digits_csv.hpp>

#ifndef EPOCHS
#define EPOCHS 3
#endif

namespace fg = foregone;

using net = fg::network<fg::input<64>, fg::dense<16, fg::relu>, fg::dense<10, fg::softmax>>;

constexpr auto digits = fg::read_csv<digits_csv, "digit">();
constexpr auto parts = fg::split<digits, fg::every_nth{5}>();

#ifdef PLAIN
constexpr auto model = fg::train<net, parts.train, fg::epochs{EPOCHS}>();
#else
FOREGONE_TRAIN(model, net, parts.train, fg::epochs{EPOCHS});
#endif
#if EPOCHS > 0
static_assert(fg::accuracy<model, parts.test>() >= 0.94);
#endif
