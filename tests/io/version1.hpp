#pragma once

/// The model in version1.fgw, and with names in version2.fgw. Those files were packed from the specification
/// with Python's struct and zlib, not by the library, and must never change.

#include <foregone/model.hpp>

namespace fg = foregone;

using version1_net =
    fg::network<fg::input<2>, fg::standardise, fg::dense<3, fg::leaky_relu>, fg::dense<1, fg::sigmoid>>;

inline constexpr version1_net version1_model = [] {
    version1_net model;
    model.layer<0>().offset() = {10, 20};
    model.layer<0>().scale() = {0.5, 0.25};
    model.layer<1>() = fg::inputs_by_units({{1, -2, 3}, {0.1, 0.2, -0.3}}, {0, -0.0, 1e-3});
    model.layer<2>() = fg::inputs_by_units({{4}, {5}, {-6}}, {0.75});
    return model;
}();
