#pragma once

/// Element-wise activations in integers: each turns a unit's level into its code.

#include <cstdint>

namespace foregone {

/// The activation of `linear` and `relu` layers. ReLU needs no step of its own: its lowest level stands for
/// zero or more, so saturation does its work.
template <class Code>
struct int8_identity {
    using code = Code;
    static constexpr int level_bits = 8 * sizeof(Code);

    [[nodiscard]] constexpr code operator()(std::int32_t level) const { return static_cast<code>(level); }

    friend constexpr bool operator==(const int8_identity&, const int8_identity&) = default;
};

/// Any element-wise activation. Levels have two bits more than codes, because the steep part of a function
/// such as tanh covers only a third of them.
struct int8_table {
    using code = std::int8_t;
    static constexpr int level_bits = 10;
    static constexpr std::int32_t size = 1 << level_bits;

    code codes[size]{};

    [[nodiscard]] constexpr code operator()(std::int32_t level) const { return (codes + size / 2)[level]; }

    friend constexpr bool operator==(const int8_table&, const int8_table&) = default;
};

} // namespace foregone
