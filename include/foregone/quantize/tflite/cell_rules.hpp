#pragma once

/// How TensorFlow Lite makes one code from two. `visit` names a rule's numbers, for the weights file.

#include <foregone/quantize/tflite/coding.hpp>
#include <foregone/quantize/tflite/fixed_point.hpp>

#include <cstdint>

namespace foregone::tflite {

/// The real factor from the codes of one tensor to those of another.
constexpr double ratio(affine_coding from, affine_coding to) {
    return static_cast<double>(from.scale) / static_cast<double>(to.scale);
}

/// A code's distance from its zero point, times a factor.
struct operand {
    factor times;
    std::int8_t zero_point = 0;

    static constexpr operand of(affine_coding codes, double real) {
        return {factor::of(real), static_cast<std::int8_t>(codes.zero_point)};
    }

    static constexpr void visit(auto& self, auto& walk) {
        walk.rows_of_one(self.times.multiplier, self.times.shift, self.zero_point);
    }
    friend constexpr bool operator==(const operand&, const operand&) = default;
};

/// Each side gains 20 bits, and is brought to a common scale of twice the larger one.
struct addition {
    static constexpr char name[] = "tflite_add";
    static constexpr int headroom = 20;

    operand a, b;
    std::int8_t signs[2]{};
    factor total;
    code_range codes;

    /// A subtraction works its factors out in `float`.
    static constexpr addition of(affine_coding left, affine_coding right, affine_coding out, code_range range,
                                 std::int8_t left_sign, std::int8_t right_sign) {
        const affine_coding common{2 * detail::larger(left.scale, right.scale)};
        const auto factor_of = [&](affine_coding from, affine_coding to) {
            return left_sign == right_sign ? ratio(from, to)
                                           : static_cast<double>(static_cast<float>(ratio(from, to)));
        };
        return {operand::of(left, factor_of(left, common)),
                operand::of(right, factor_of(right, common)),
                {left_sign, right_sign},
                factor::of(factor_of(common, out) / (1 << headroom)),
                range};
    }

    [[gnu::always_inline]] constexpr std::int8_t operator()(int left, int right) const {
        return codes(total(signs[0] * a.times((left - a.zero_point) << headroom) +
                           signs[1] * b.times((right - b.zero_point) << headroom)));
    }

    static constexpr void visit(auto& self, auto& walk) {
        operand::visit(self.a, walk);
        operand::visit(self.b, walk);
        walk.rows_of_one(self.signs[0], self.signs[1], self.total.multiplier, self.total.shift);
        code_range::visit(self.codes, walk);
    }
    friend constexpr bool operator==(const addition&, const addition&) = default;
};

/// Each side gains 7 bits, and is brought to a common scale as in an `addition`.
struct squared_difference {
    static constexpr char name[] = "tflite_squared_difference";
    static constexpr int headroom = 7;

    operand a, b;
    factor total;
    code_range codes;

    static constexpr squared_difference of(affine_coding left, affine_coding right, affine_coding out,
                                           code_range range) {
        const affine_coding common{2 * detail::larger(left.scale, right.scale)};
        const auto step = static_cast<double>(common.scale) / (1 << headroom);
        return {operand::of(left, ratio(left, common)), operand::of(right, ratio(right, common)),
                factor::of(step * step / static_cast<double>(out.scale)), range};
    }

    [[gnu::always_inline]] constexpr std::int8_t operator()(int left, int right) const {
        const std::int32_t difference =
            a.times((left - a.zero_point) << headroom) - b.times((right - b.zero_point) << headroom);
        return codes(total(difference * difference));
    }

    static constexpr void visit(auto& self, auto& walk) {
        operand::visit(self.a, walk);
        operand::visit(self.b, walk);
        walk.rows_of_one(self.total.multiplier, self.total.shift);
        code_range::visit(self.codes, walk);
    }
    friend constexpr bool operator==(const squared_difference&, const squared_difference&) = default;
};

/// With `Rectifies`, it is PReLU: only a negative a is multiplied by b.
template <bool Rectifies>
struct basic_product {
    static constexpr const char* name = Rectifies ? "tflite_prelu" : "tflite_multiply";

    operand a, b; ///< with the factors of a alone, and of the product
    code_range codes;

    static constexpr basic_product of(affine_coding left, affine_coding right, affine_coding out,
                                      code_range range) {
        const double both = static_cast<double>(left.scale) * static_cast<double>(right.scale);
        return {operand::of(left, ratio(left, out)),
                operand::of(right, both / static_cast<double>(out.scale)), range};
    }

    [[gnu::always_inline]] constexpr std::int8_t operator()(int left, int right) const {
        const std::int32_t x = left - a.zero_point;
        return codes(Rectifies && x >= 0 ? a.times(x) : b.times(x * (right - b.zero_point)));
    }

    static constexpr void visit(auto& self, auto& walk) {
        operand::visit(self.a, walk);
        operand::visit(self.b, walk);
        code_range::visit(self.codes, walk);
    }
    friend constexpr bool operator==(const basic_product&, const basic_product&) = default;
};

using product = basic_product<false>;
using parametric_rectifier = basic_product<true>;

} // namespace foregone::tflite
