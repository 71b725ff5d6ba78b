#pragma once

#include <cstddef>

/// The bytes of saved registers and spills that docs/int8.md allows, on top of `scratch_bytes`.
#if defined(__clang__) && defined(__OPTIMIZE__)
inline constexpr std::size_t frames = 288;
#elif defined(__clang__)
inline constexpr std::size_t frames = 1024;
#elif defined(__OPTIMIZE__)
inline constexpr std::size_t frames = 160;
#else
inline constexpr std::size_t frames = 900;
#endif
