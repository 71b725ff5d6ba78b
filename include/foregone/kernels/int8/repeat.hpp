#pragma once

#include <foregone/kernels/int8/target.hpp>
#include <foregone/kernels/lanes.hpp>

#include <cstddef>

namespace foregone::kernels::int8 {

/// Takes `Count` steps, `Turn` in each turn of a loop, or one in a build for size. Those that are left over,
/// and a single turn, are written out. A loop that g++ unrolls would keep its counter and its tests for them.
template <std::size_t Count, std::size_t Turn>
[[gnu::always_inline]] inline void repeat(const auto& step) {
    constexpr std::size_t turn = for_size ? 1 : Turn, turns = Count < 2 * turn ? 0 : Count / turn;
    FOREGONE_INT8_ROLLED
    for (std::size_t left = turns; left != 0; --left) {
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k != turn; ++k) step();
    }
    FOREGONE_INT8_EACH
    for (std::size_t k = turns * turn; k != Count; ++k) step();
}

} // namespace foregone::kernels::int8
