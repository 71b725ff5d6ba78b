#pragma once

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/cells.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/stack.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// At each position, the channels of a and then those of b.
template <class T, class A, class B, activation Activation = linear>
struct concatenate_layer {
    using self = concatenate_layer;
    using scalar = T;
    using activation = Activation;
    using input_shape = A;
    using second_shape = B;
    using output_shape = with_channels<A, A::channels + B::channels>;
    template <class Other>
    using with_activation = concatenate_layer<T, A, B, Other>;

    static constexpr char name[] = "concatenate";
    static constexpr bool numbered = false;
    static constexpr bool takes_lanes = true;
    static constexpr bool positionwise = true;
    static constexpr std::size_t inputs = A::size, second_inputs = B::size;
    static constexpr std::size_t outputs = output_shape::size;
    static constexpr std::size_t multiply_accumulates = 0;

    static constexpr void forward_part(const auto& a, const auto& b, auto& z, std::size_t first,
                                       std::size_t last) {
        for (std::size_t u = first; u < last; ++u) z.cells[u] = cell_behind(u, a, b);
    }

    static constexpr void forward(const auto& a, const auto& b, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t p = 0; p < A::positions; ++p) {
                kernels::copy<A::channels>(z[r].cells + p * filters, a[r].cells + p * A::channels);
                kernels::copy<B::channels>(z[r].cells + p * filters + A::channels,
                                           b[r].cells + p * B::channels);
            }
    }

    static constexpr void backward(const auto& /*a*/, const auto& /*b*/, const auto& dz, auto& da, auto& db,
                                   std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) cell_behind(u, da[r], db[r]) = dz[r].cells[u];
    }

    using form = forms::weighted_sums;
    static constexpr std::size_t terms = 1, filters = output_shape::channels;
    static constexpr std::size_t source(std::size_t output, std::size_t /*term*/) {
        const std::size_t position = output / filters, channel = output % filters;
        return channel < A::channels ? position * A::channels + channel
                                     : inputs + position * B::channels + (channel - A::channels);
    }
    static constexpr T weight(std::size_t /*term*/, std::size_t /*filter*/) { return 1; }
    static constexpr T bias(std::size_t /*filter*/) { return 0; }

private:
    static constexpr auto& cell_behind(std::size_t output, auto& a, auto& b) {
        const std::size_t at = source(output, 0);
        return at < inputs ? a.cells[at] : b.cells[at - inputs];
    }
};

FOREGONE_MISTAKE(cannot_concatenate,
                 "branches that are concatenated may differ only in their last size, the channels");

struct concatenation {
    template <class A, class B>
    using mistake = unless<std::is_same_v<with_channels<A, B::channels>, B>, cannot_concatenate<A, B>>;

    template <class T, class A, class B>
    using layer = concatenate_layer<T, A, B>;
};

/// Several branches side by side. Each is a layer or a `sequence`, and reads the same signal; an empty
/// sequence passes that on as it is.
template <class... Branches>
using concatenate = branches<concatenation, Branches...>;

} // namespace foregone
