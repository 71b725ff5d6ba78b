#pragma once

/// The forms that are not weighted sums of their inputs. In integers each is still a weighted sum, but of
/// terms that it first works out from the codes. No term's magnitude passes `reach`.

#include <foregone/kernels/int8/weights.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/forms.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// The one term is (a − a₀)·(b − b₀), where a₀ and b₀ are the codes of zero.
template <class Layer>
struct product_weights : kernels::int8::filter_weights<Layer, 1> {
    using form = forms::product;
    static constexpr int reach = 255 * 255;

    std::int8_t zero_codes[Layer::filters][2]{};

    constexpr void sums(auto x, const auto& finish, std::size_t first = 0,
                        std::size_t last = Layer::outputs) const {
        for (std::size_t u = first; u < last; ++u) {
            const std::size_t f = u % Layer::filters;
            finish(u, f,
                   this->bytes[f][0] * (x[Layer::source(u, 0)] - zero_codes[f][0]) *
                       (x[Layer::source(u, 1)] - zero_codes[f][1]));
        }
    }

    friend constexpr bool operator==(const product_weights&, const product_weights&) = default;
};

/// A term is the code within its `limits`. Both count sixteenths of a code, as limits fall between codes.
template <class Layer>
struct clamped_weights : kernels::int8::filter_weights<Layer> {
    using form = forms::clamped_sums;
    static constexpr int one = 16, reach = 128 * one;

    std::int16_t limits[Layer::filters][2 * Layer::terms]{}; ///< the lower and the upper one of each term

    constexpr void sums(auto x, const auto& finish, std::size_t first = 0,
                        std::size_t last = Layer::outputs) const {
        for (std::size_t u = first; u < last; ++u) {
            const std::size_t f = u % Layer::filters;
            std::int32_t sum = 0;
            for (std::size_t k = 0; k < Layer::terms; ++k)
                sum += this->bytes[f][k] *
                       detail::clamped<int>(one * x[u], limits[f][2 * k], limits[f][2 * k + 1]);
            finish(u, f, sum);
        }
    }

    friend constexpr bool operator==(const clamped_weights&, const clamped_weights&) = default;
};

namespace detail {

/// The least whole number whose square is at least `square`, found bit by bit.
constexpr std::uint32_t root_rounded_up(std::uint64_t square) {
    std::uint32_t below = 0;
    for (std::uint32_t bit = 1U << 30; bit != 0; bit /= 2)
        if (std::uint64_t{below | bit} * (below | bit) < square) below |= bit;
    return below + 1;
}

} // namespace detail

/// The N codes q of a position share one coding, which cancels. So the one term is, in 256ths,
///
///     n = (N·q − Σq) / √(N·Σq² − (Σq)² + ε·N² / step²)
template <class Layer>
struct normalised_weights : kernels::int8::filter_weights<Layer> {
    using form = forms::normalisation;
    static constexpr std::int64_t count = Layer::filters;
    static constexpr int one = 256, reach = one * static_cast<int>(detail::root_rounded_up(count));

    std::uint64_t epsilon = 0; ///< the last part under the root, times one²; less than 2⁶¹

    constexpr void sums(auto x, const auto& finish, std::size_t first = 0,
                        std::size_t last = Layer::outputs) const {
        constexpr int places = 30; // of the reciprocal
        for (std::size_t u = first; u < last;) {
            const std::size_t start = u - u % Layer::filters, end = start + Layer::filters;
            std::int32_t total = 0, squares = 0;
            for (std::size_t i = start; i < end; ++i) total += x[i], squares += x[i] * x[i];
            const auto spread = static_cast<std::uint64_t>(count * squares - std::int64_t{total} * total);
            const std::int64_t reciprocal =
                (std::int64_t{one} * one << places) / detail::root_rounded_up(spread * one * one + epsilon);
            for (; u < end && u < last; ++u) {
                const std::int64_t n = ((count * x[u] - total) * reciprocal + (1 << (places - 1))) >> places;
                finish(u, u - start, this->bytes[u - start][0] * static_cast<std::int32_t>(n));
            }
        }
    }

    friend constexpr bool operator==(const normalised_weights&, const normalised_weights&) = default;
};

} // namespace foregone
