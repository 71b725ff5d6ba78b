#pragma once

/// What the codes of a tensor mean in a file: real = scale·(code − zero_point).

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/quantize/int8/coding.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

struct affine_coding {
    float scale = 0; ///< 0 for a tensor of real numbers
    std::int32_t zero_point = 0;

    /// The nearest code, with halves away from zero. NaN gives the lowest; it and infinities clear `finite`.
    [[nodiscard]] constexpr std::int8_t encode(auto value, bool& finite) const {
        const auto real = static_cast<float>(value);
        const float reach = 256 * scale;
        if (const bool within = real > -reach && real < reach; !within) [[unlikely]] {
            if (!math::is_finite(real)) finite = false;
            return real > 0 ? INT8_MAX : INT8_MIN;
        }
        // Doubling is exact, which adding a half would not be.
        const auto halves = static_cast<std::int32_t>(2 * (real / scale));
        return static_cast<std::int8_t>(
            detail::clamped<std::int32_t>(halves - halves / 2 + zero_point, INT8_MIN, INT8_MAX));
    }

    [[nodiscard]] constexpr std::int8_t encode(auto value) const {
        bool ignored = true;
        return encode(value, ignored);
    }

    [[nodiscard]] constexpr float decode(std::int32_t code) const {
        return FOREGONE_UNFUSED(scale * static_cast<float>(code - zero_point));
    }

    /// The same grid in the terms of the library's own int8 models.
    constexpr operator input_coding<float>() const {
        return {decode(INT8_MIN), decode(INT8_MAX), scale > 0 ? 1 / scale : 0};
    }
    constexpr operator coding<float>() const { return {decode(INT8_MIN), scale}; }

    friend constexpr bool operator==(const affine_coding&, const affine_coding&) = default;
};

/// The codings of a row that joins so many `Tensors`. It is used like `row_codings`.
template <std::size_t Width, std::size_t Tensors>
struct tensor_codings {
    static constexpr std::size_t period = Tensors == 1 ? 1 : Width;

    struct tensor : affine_coding {
        std::uint32_t end = Width; ///< of its cells in the row

        friend constexpr bool operator==(const tensor&, const tensor&) = default;
    } cells[Tensors]{};

    [[nodiscard]] static constexpr std::size_t size() { return Width; }

    [[nodiscard]] constexpr const affine_coding& operator[](std::size_t unit) const {
        std::size_t t = 0;
        while (t + 1 < Tensors && unit >= cells[t].end) ++t;
        return cells[t];
    }

    [[nodiscard]] constexpr tensor* begin() { return cells; }
    [[nodiscard]] constexpr tensor* end() { return cells + Tensors; }
    [[nodiscard]] constexpr const tensor* begin() const { return cells; }
    [[nodiscard]] constexpr const tensor* end() const { return cells + Tensors; }

    constexpr void encode(const auto* values, auto& codes, auto&... finite) const {
        for (std::size_t i = 0; i < Width; ++i) codes.cells[i] = (*this)[i].encode(values[i], finite...);
    }

    friend constexpr bool operator==(const tensor_codings&, const tensor_codings&) = default;
};

} // namespace foregone
