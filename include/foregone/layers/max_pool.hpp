#pragma once

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// How far a window moves between outputs.
template <std::size_t Step>
struct stride {};

/// For each channel, the largest value in a window of `Size` positions, or of `Size` by `Size` on an image. A
/// flat row counts as one channel. Positions at the end that fill no window are left out.
template <class T, class Shape, std::size_t Size, std::size_t Step>
struct max_pool_layer {
private:
    static constexpr bool on_image = Shape::rank == 3;
    static constexpr std::size_t channels = Shape::rank > 1 ? Shape::channels : 1;
    static constexpr std::size_t width = Shape::sizes[on_image ? 1 : 0];
    static constexpr std::size_t windows_across = (width - Size) / Step + 1;
    static constexpr std::size_t windows_down = on_image ? (Shape::sizes[0] - Size) / Step + 1 : 1;

public:
    using self = max_pool_layer;
    using scalar = T;
    using activation = linear;
    using input_shape = std::conditional_t<(Shape::rank > 1), Shape, shape<width, 1>>;
    using output_shape = std::conditional_t<
        on_image, shape<windows_down, windows_across, channels>,
        std::conditional_t<Shape::rank == 2, shape<windows_across, channels>, shape<windows_across>>>;

    static constexpr char name[] = "max_pool";
    static constexpr double settings[] = {Size, Step};
    static constexpr std::size_t inputs = Shape::size;
    static constexpr std::size_t outputs = output_shape::size;
    static constexpr std::size_t multiply_accumulates = 0;

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t u = first; u < last; ++u) z.cells[u] = x.cells[largest_in_window(x, u)];
    }

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, outputs);
    }

    /// Only the largest input of a window moves its output.
    static constexpr void backward(const auto& x, const auto& dz, auto& dx, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) {
            for (std::size_t i = 0; i < inputs; ++i) dx[r].cells[i] = 0;
            for (std::size_t u = 0; u < outputs; ++u)
                FOREGONE_UNFLUSHED(dx[r].cells[largest_in_window(x[r], u)] += dz[r].cells[u]);
        }
    }

    using form = forms::maximum;
    static constexpr std::size_t terms = on_image ? Size * Size : Size;
    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        const std::size_t window = output / channels;
        const std::size_t row = window / windows_across * Step + term / Size;
        const std::size_t column = window % windows_across * Step + term % Size;
        return (row * width + column) * channels + output % channels;
    }

private:
    /// The first input that no other is above. A NaN counts as the largest, so that it is never lost.
    static constexpr std::size_t largest_in_window(const auto& x, std::size_t output) {
        std::size_t best = source(output, 0);
        for (std::size_t term = 1; term < terms; ++term)
            if (const std::size_t at = source(output, term);
                !(FOREGONE_UNFLUSHED(x.cells[at]) <= x.cells[best]) && !math::is_nan(x.cells[best]))
                best = at;
        return best;
    }
};

FOREGONE_MISTAKE(window_does_not_fit, "a window and its stride are at least 1, and it must fit into a row, a "
                                      "<length, channels> or a <height, width, channels>");

template <std::size_t Size, class Stride = stride<Size>>
struct max_pool;

template <std::size_t Size, std::size_t Step>
struct max_pool<Size, stride<Step>> {
    template <class Shape>
    using mistake = unless<(Size > 0 && Step > 0 && Shape::rank <= 3 && Size <= Shape::sizes[0] &&
                            Size <= Shape::sizes[Shape::rank == 3 ? 1 : 0]),
                           window_does_not_fit<max_pool, Shape>>;

    template <class T, class Shape>
    using layer = max_pool_layer<T, Shape, Size, Step>;
};

} // namespace foregone
