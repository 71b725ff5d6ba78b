#pragma once

/// How the constant evaluators of the two compilers differ.

namespace foregone::kernels::evaluator {

/// g++ keeps every intermediate value until it next ends a function at namespace scope. Clang keeps none.
#if defined(__clang__)
inline constexpr bool keeps_values = false;
#else
inline constexpr bool keeps_values = true;
#endif

} // namespace foregone::kernels::evaluator
