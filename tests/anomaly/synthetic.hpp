#pragma once

/// A synthetic pump. Its five readings, in units from 0.01 to 100,000, follow from its speed and its load.

#include <foregone/data/dataset.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model.hpp>

#include <cstddef>

namespace pump {

namespace fg = foregone;

using readings = fg::vector<double, 5>;
using row = fg::example<double, 5, 5>;

/// Every reading is a whole number of thousandths.
constexpr readings draw(fg::random_source& random) {
    const auto bell = [&] {
        return random.uniform(-1.0, 1.0) + random.uniform(-1.0, 1.0) + random.uniform(-1.0, 1.0);
    };
    const double speed = bell(), load = bell();
    readings x{1500 + 100 * speed, 200'000 + 9000 * (speed + load), 4 + 0.5 * load,
               0.9 + 0.1 * (speed - load), 60 + 3 * speed + 4 * load};
    const readings noise{5, 600, 0.025, 0.007, 0.25};
    for (std::size_t c = 0; c < 5; ++c)
        x[c] = static_cast<double>(static_cast<long long>(1000 * (x[c] + noise[c] * bell()))) / 1000;
    return x;
}

constexpr void fill(auto& rows, fg::seed from) {
    fg::random_source random{from};
    for (row& each : rows) each.inputs = each.targets = draw(random);
}

template <std::size_t Rows>
constexpr fg::dataset<double, Rows, 5, 5> log(fg::seed from) {
    fg::dataset<double, Rows, 5, 5> data{};
    fill(data.rows, from);
    return data;
}

/// An autoencoder that needs no training: it takes the speed from the first reading and the load from the
/// third.
inline constexpr fg::network<fg::input<5>, fg::dense<2>, fg::dense<5>> autoencoder{
    fg::units_by_inputs({{0.01, 0, 0, 0, 0}, {0, 0, 2, 0, 0}}, {-15, -8}),
    fg::inputs_by_units({{100, 9000, 0, 0.1, 3}, {0, 9000, 0.5, -0.1, 4}}, {1500, 200'000, 4, 0.9, 60})};

} // namespace pump
