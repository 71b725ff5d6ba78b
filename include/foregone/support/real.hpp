#pragma once

#include <concepts>

namespace foregone {

/// A floating-point template argument. Clang 14 takes none bare, but takes a struct that holds one, and the
/// implicit constructor keeps the wrapper out of sight: `clip<0.0, 6.0>`.
struct real {
    double value;

    constexpr real(double number) : value(number) {}

    /// Clang would not convert a whole number on the way to the constructor above.
    constexpr real(std::integral auto number) : value(static_cast<double>(number)) {}
};

/// `0.1_double` is the double 0.1 even under -fsingle-precision-constant, which makes a float of a bare
/// literal.
constexpr double operator""_double(long double number) { return static_cast<double>(number); }

} // namespace foregone
