#pragma once

/// The polynomials and constants behind the elementary functions. Each polynomial interpolates its function
/// at the Chebyshev points of the stated range, and lists its highest power first. The doubles end in L,
/// which -fsingle-precision-constant leaves alone, and are hexadecimal so that they narrow without rounding.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::math::detail {

template <const auto& Coefficients,
          class =
              std::make_index_sequence<std::extent_v<std::remove_reference_t<decltype(Coefficients)>> - 2>>
struct polynomial;

/// Horner's rule as a fold, which costs the evaluator half of what a loop does. A subscript would cost it
/// as much as a product, so each coefficient is a variable.
template <const auto& Coefficients, std::size_t... K>
struct polynomial<Coefficients, std::index_sequence<K...>> {
    template <std::size_t Index>
    static constexpr auto coefficient = Coefficients[Index];

    template <kernels::lanewise V>
    FOREGONE_INLINE static constexpr V at(V x) {
        V sum = FOREGONE_UNFUSED(x * coefficient<0>) + coefficient<1>;
        return ((sum = FOREGONE_UNFUSED(sum * x) + coefficient<K + 2>), ...);
    }
};

template <class T>
struct series;

template <>
struct series<float> {
    /// (eʳ − 1 − r) / r², for |r| ≤ ½ ln 2
    static constexpr float exp[] = {0.00139261817F, 0.008363178F, 0.0416665561F, 0.166665763F, 0.5F};
    /// (tanh x − x) / x³ in x², for |x| ≤ ⅝
    static constexpr float tanh[] = {-0.00609671418F, 0.0209971797F, -0.0538509078F, 0.133327693F,
                                     -0.333333284F};
    /// (2 atanh s − 2s) / s³ in s², for |s| ≤ 3 − √8
    static constexpr float log[] = {0.295800447F, 0.39988777F, 0.666666865F};
    /// (2·(1 + t)·exp(t²/2)·Φ(−t) − 1) / u in u − ½, where u = t / (t + 3), for t up to `normal_highest`
    static constexpr float normal[] = {0.0916233659F, 0.135775506F,  -0.0615808666F, -0.233375669F,
                                       0.0271561295F, 0.371607095F,  -0.111566082F,  -0.67156595F,
                                       1.058406F,     -0.660660386F, -0.055776827F};

    /// ln 2 in two parts. The first is so short that its product with any exponent is exact.
    static constexpr float ln2_head = 0.693359375F;
    static constexpr float ln2_tail = -2.12194440e-4F;

    static constexpr float exp_lowest = -104;         ///< eˣ rounds to 0 from here down
    static constexpr float exp_highest = 88.7228317F; ///< the last x with a finite eˣ
    static constexpr float saturated = 18;            ///< e⁻ˣ vanishes beside 1 from here up
    static constexpr float normal_highest = 14.5;     ///< exp(−t²/2) rounds to 0 from here up
};

template <>
struct series<double> {
    static constexpr double exp[] = {0x1.1f7301a8f0b13p-29L,
                                     0x1.af4de6a36d4ffp-26L,
                                     0x1.27e4db6533465p-22L,
                                     0x1.71de0232f4775p-19L,
                                     0x1.a01a01a6d84aap-16L,
                                     0x1.a01a01abe78f9p-13L,
                                     0x1.6c16c16c162d5p-10L,
                                     0x1.11111111100dcp-7L,
                                     0x1.5555555555556p-5L,
                                     0x1.5555555555557p-3L,
                                     0.5};
    static constexpr double tanh[] = {
        0x1.b33642a11a5b7p-18L, -0x1.05bbdae893e2cp-15L, 0x1.8445870f6ed38p-14L, -0x1.f243823c8c4f8p-13L,
        0x1.3526e9ed54d4p-11L,  -0x1.7d9f6f23e8678p-10L, 0x1.d6d39ae3905e1p-9L,  -0x1.226e3473dce5cp-7L,
        0x1.664f487e0a749p-6L,  -0x1.ba1ba1ba0f126p-5L,  0x1.11111111110a8p-3L,  -0x1.5555555555555p-2L};
    static constexpr double log[] = {0x1.2b58f4c8de051p-3L, 0x1.39fe52a20d109p-3L, 0x1.7462b5152e908p-3L,
                                     0x1.c71c62e40b94dp-3L, 0x1.2492492df26cep-2L, 0x1.99999999952d8p-2L,
                                     0x1.5555555555558p-1L};
    static constexpr double normal[] = {
        -0x1.1be2b04438fffp-4L, -0x1.b19da7fba53fbp-4L, 0x1.4cf5fa721cfcdp-5L,  0x1.62c15cb4b6810p-3L,
        0x1.478a358c53e93p-4L,  -0x1.a4503c03edcd3p-4L, -0x1.3186f39a59149p-3L, -0x1.db009ca733b8ep-6L,
        0x1.d356c9f9f7adap-4L,  0x1.f031c40483121p-4L,  -0x1.3fd7fcbd79444p-6L, -0x1.221e47d4ed770p-3L,
        -0x1.40d3a3aa5c273p-4L, 0x1.c50356ccd6afdp-4L,  0x1.42fb45d660a94p-3L,  -0x1.f3f6a4b093a55p-5L,
        -0x1.e26845cb02f28p-3L, 0x1.b9f5665610b25p-6L,  0x1.7c9ea11d5fcb1p-2L,  -0x1.c8f1d6a0f1c62p-4L,
        -0x1.57d7ae244e1bbp-1L, 0x1.0ef3b0ea1b78dp+0L,  -0x1.524214d26cf32p-1L, -0x1.c8ec7b9c2c910p-5L};

    static constexpr double ln2_head = 0x1.62e42feep-1L;
    static constexpr double ln2_tail = 0x1.a39ef35793c76p-33L;

    static constexpr double exp_lowest = -746;
    static constexpr double exp_highest = 0x1.62e42fefa39efp9L;
    static constexpr double saturated = 38;
    static constexpr double normal_highest = 39;
};

} // namespace foregone::math::detail
