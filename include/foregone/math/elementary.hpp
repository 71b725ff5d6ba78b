#pragma once

/// Elementary functions in `float` and `double`, from +, −, × and ÷ alone, most for SIMD lanes too. They
/// give the same bits in constant evaluation and on every target, and no finite argument makes an
/// intermediate value overflow.
///
/// All are within 2 units in the last place over their whole range, except `normal_cdf`, which is within 3.
/// `sqrt` is correctly rounded. docs/firmware.md has the largest error of each.

#include <foregone/kernels/square_root.hpp>
#include <foregone/math/exponential.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/logarithm.hpp>
#include <foregone/math/normal.hpp>

namespace foregone::math {

using kernels::sqrt;

} // namespace foregone::math
