#include <foregone/data.hpp>

namespace fg = foregone;

constexpr fg::matrix corners{{0, 0}, {0, 1}, {1, 0}, {1, 1}};
static_assert(fg::make_dataset(corners, fg::matrix{{0.5}, {1.5}, {2.5}, {3.5}}).rows[2].targets[0] == 2.5);
constexpr auto parity = fg::make_dataset(corners, {0, 1, 1, 0}, fg::class_list{"even", "odd"});
static_assert(parity.rows[2].inputs[0] == 1 && parity.rows[2].label == 1 && parity.rows[2].targets[0] == 1);
static_assert(fg::make_dataset(corners, {0, 1, 1, 0}, fg::class_list{-12, 7}).rows[3].targets[0] == -12);

static_assert(fg::autoencoding<parity>().rows[2].targets == fg::vector{1.0, 0.0});
