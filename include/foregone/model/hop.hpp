#pragma once

#include <cstddef>

namespace foregone {

/// The samples from the start of one window to the start of the next.
struct hop {
    std::size_t samples;
};

} // namespace foregone
