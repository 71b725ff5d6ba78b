#pragma once

/// `native` names the best run-time kernels for the target. A build without optimisation gets the plain ones:
/// they compile fastest, read best in a debugger, and give the same bits.

#include <foregone/kernels/plain.hpp>

#if defined(__OPTIMIZE__) && (defined(__SSE2__) || defined(__aarch64__))

#include <foregone/kernels/simd.hpp>

namespace foregone::kernels {
namespace native = simd;
}

#elif defined(__OPTIMIZE__) && ((defined(__ARM_FP) && defined(__thumb2__)) || defined(__riscv_flen))

#include <foregone/kernels/fpu.hpp>

namespace foregone::kernels {
namespace native = fpu;
}

#else

namespace foregone::kernels {
namespace native = plain;
}

#endif
