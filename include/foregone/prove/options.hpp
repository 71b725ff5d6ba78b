#pragma once

#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone {

/// The most boxes that a search may examine. It always examines the first.
struct budget {
    std::size_t boxes;
};

/// Splitting stops once no output's range is wider than the truth by more than this share.
struct tightness {
    double share = 0.01_double;
};

} // namespace foregone
