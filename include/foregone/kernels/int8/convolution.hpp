#pragma once

/// The weights of int8 layers that slide a window, and their sums. A `Geometry` is a `convolution_geometry`.
///
/// No code is zero by nature, so padding reads `pad_codes`: the code of zero in each channel.
///
/// `multiply` calls `finish(output, filter, sum)` for each output. Given a range, it does only those of the
/// `parts`, as one slice of a constant evaluation.

#include <foregone/kernels/evaluator_folds.hpp>
#include <foregone/kernels/int8/dense.hpp>
#include <foregone/kernels/int8/depthwise.hpp>
#include <foregone/kernels/int8/m0_pairs.hpp>
#include <foregone/kernels/int8/patches.hpp>
#include <foregone/kernels/int8/pooling.hpp>
#include <foregone/kernels/int8/tiled_convolution.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::kernels::int8 {

template <class Geometry, std::size_t Filters = Geometry::filters>
struct window_weights {
    using geometry = Geometry;
    using window = typename Geometry::window;
    using input_codes = const std::int8_t* __restrict;
    using taps = const std::int8_t * [window::taps];
    static constexpr std::size_t inputs = Geometry::inputs, outputs = Geometry::outputs;
    static constexpr std::size_t terms = Geometry::terms, filters = Filters;

    std::int8_t pad_codes[window::padded ? window::channels : 1]{};

    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return Geometry::source(output, term);
    }

    friend constexpr bool operator==(const window_weights&, const window_weights&) = default;
};

/// With one group, it is a dense layer on the patch under the window, and has that layer's layout and
/// kernels.
template <class Geometry>
struct patch_weights : window_weights<Geometry> {
    using window = typename Geometry::window;
    static constexpr std::size_t terms = Geometry::terms, filters = Geometry::filters;
    static constexpr bool by_tiles = has_tiles && terms >= 4 && window::positions > 1;
    static constexpr bool in_pairs = pairs_positions<terms, filters> && window::positions > 1;

    /// The terms that fill no tile are slow on a chip. So a small layer with many positions, as the first of
    /// an image network is, works from a copy in which zeros fill that tile.
    static constexpr bool worth_filling = by_tiles && terms % 4 > 0 &&
                                          (terms * filters <= 1024) && window::positions >= 4 * terms;
    using filled_weights = dense_weights<terms / 4 * 4 + 4, filters>;

    /// A host gives the figure of a Cortex-M4, since its own stack needs no budget.
    static constexpr std::size_t scratch_bytes =
        (window::contiguous || in_pairs || (by_tiles && overlaps_in_rows<window, chip_tiling>) ? 0 : terms) +
        (by_tiles ? 2 * strip_for<window, chip_tiling>.cells() : 0) +
        (worth_filling ? sizeof(filled_weights) + filled_weights::terms : 0) +
        (worth_edges<window, filters> ? sizeof(std::int32_t[filters]) : 0) +
        (in_pairs ? sizeof(position_pair<terms>) : 0);

    /// A part is one filter on a tile of positions.
    static constexpr std::size_t tile = window::positions * terms <= 16'384
                                            ? window::positions + window::positions % 2
                                            : 2 + 8192 / terms * 2;
    static constexpr std::size_t parts = (window::positions + tile - 1) / tile * filters;
    static constexpr steps part_cost =
        steps{4 * terms + tile * terms / 4 + tile * (3 * terms + 12 * window::taps) / filters};

    dense_weights<terms, filters> dense{};

    [[nodiscard]] constexpr int operator()(std::size_t term, std::size_t filter) const {
        return dense(term, filter);
    }

    template <class Weight = int>
    constexpr void set(std::size_t filter, const Weight (&given)[terms]) {
        dense.set(filter, given);
    }

    /// The zeros come first in their tile, as they do in a strip.
    void fill(filled_weights& filled) const {
        for (std::size_t f = 0; f < filters; ++f) {
            std::int8_t given[terms], row[filled_weights::terms]{};
            dense.get(f, given);
            for (std::size_t k = 0; k < terms; ++k) row[k < terms / 4 * 4 ? k : k + 4 - terms % 4] = given[k];
            filled.set(f, row);
        }
    }

    friend constexpr bool operator==(const patch_weights&, const patch_weights&) = default;
};

/// With several groups: a row for each term, so that neighbouring channels lie side by side.
template <class Geometry>
struct group_weights : window_weights<Geometry> {
    static constexpr std::size_t terms = Geometry::terms, filters = Geometry::filters;
    static constexpr std::size_t scratch_bytes = sizeof(typename group_weights::taps);
    static constexpr std::size_t parts = Geometry::window::positions; ///< a part is a position
    static constexpr steps part_cost = steps{12 * Geometry::window::taps + filters * (4 + 2 * terms)};

    std::int8_t bytes[terms][filters]{};

    [[nodiscard]] constexpr int operator()(std::size_t term, std::size_t filter) const {
        return bytes[term][filter];
    }

    template <class Weight = int>
    constexpr void set(std::size_t filter, const Weight (&given)[terms]) {
        for (std::size_t k = 0; k < terms; ++k) bytes[k][filter] = static_cast<std::int8_t>(given[k]);
    }

    friend constexpr bool operator==(const group_weights&, const group_weights&) = default;
};

/// Of an average: one weight for all the terms of a filter.
template <class Geometry, std::size_t Filters>
struct mean_weights : window_weights<Geometry, Filters> {
    static constexpr std::size_t parts = Geometry::outputs; ///< a part is an output
    static constexpr steps part_cost = steps{20 + 8 * Geometry::terms};

    std::int8_t bytes[Filters]{};

    [[nodiscard]] constexpr int operator()(std::size_t /*term*/, std::size_t filter) const {
        return bytes[filter];
    }

    template <class Weight = int>
    constexpr void set(std::size_t filter, const Weight (&given)[Geometry::terms]) {
        bytes[filter] = static_cast<std::int8_t>(given[0]);
    }

    friend constexpr bool operator==(const mean_weights&, const mean_weights&) = default;
};

template <class Geometry>
using convolution_weights =
    std::conditional_t<Geometry::groups == 1, patch_weights<Geometry>, group_weights<Geometry>>;

namespace detail {

/// For the evaluator, which takes as long over a 64-bit product as over any other. So each cell holds the
/// codes of two positions, as low + 2³²·high, and each sum comes out in the same way.
template <class Geometry, std::size_t Pairs>
struct paired_patches {
    using window = typename Geometry::window;
    static constexpr std::size_t terms = Geometry::terms;
    static constexpr std::int64_t high = std::int64_t{1} << 32;

    struct patch {
        std::int64_t cells[terms];
    } pairs[Pairs];
    std::size_t first, end; ///< positions

    constexpr paired_patches(const std::int8_t* x, const std::int8_t* pad, std::size_t from, std::size_t to)
        : first(from), end(to) {
        for (std::size_t position = first; position < end; position += 2) {
            const std::int8_t *lower[window::taps], *upper[window::taps];
            window::point(lower, position, x, pad);
            window::point(upper, position + 1 < end ? position + 1 : position, x, pad);
            patch pair;
            for (std::size_t tap = 0, k = 0; tap < window::taps; ++tap) {
                const std::int8_t *const a = lower[tap], *const b = upper[tap];
                for (std::size_t c = 0; c < window::channels; ++c) pair.cells[k++] = a[c] + high * b[c];
            }
            pairs[(position - first) / 2] = pair;
        }
    }

    constexpr void multiply(const std::int64_t (&weights)[terms], std::size_t filter,
                            const auto& finish) const {
        struct {
            std::int64_t cells[1];
        } sums[Pairs];
        folds<terms>::dot_products(pairs, weights, sums, (end - first + 1) / 2);
        for (std::size_t position = first, r = 0; position < end; position += 2, ++r) {
            const auto low = static_cast<std::int32_t>(sums[r].cells[0]);
            finish(position * Geometry::filters + filter, filter, low);
            if (position + 1 < end)
                finish((position + 1) * Geometry::filters + filter, filter,
                       static_cast<std::int32_t>((sums[r].cells[0] - low) / high));
        }
    }
};

/// The sum of one filter of `group_weights`, whose group begins at `channel`.
template <class Geometry, std::size_t... K>
[[gnu::always_inline]] constexpr std::int32_t group_sum(const auto& bytes, const auto& taps,
                                                        std::size_t filter, std::size_t channel,
                                                        std::index_sequence<K...>) {
    constexpr std::size_t each = Geometry::group_channels;
    if constexpr (sizeof...(K) > 0) {
        return (... + (bytes[K][filter] * taps[K][channel]));
    } else {
        std::int32_t sum = 0;
        for (std::size_t tap = 0; tap < Geometry::window::taps; ++tap)
            for (std::size_t c = 0; c < each; ++c)
                sum += bytes[tap * each + c][filter] * taps[tap][channel + c];
        return sum;
    }
}

} // namespace detail

template <class Geometry>
constexpr void multiply(const patch_weights<Geometry>& weights, const std::int8_t* x, const auto& finish,
                        std::size_t first, std::size_t last) {
    constexpr std::size_t tile = patch_weights<Geometry>::tile, filters = Geometry::filters;
    constexpr std::size_t positions = Geometry::window::positions;
    for (std::size_t part = first; part < last;) {
        const std::size_t start = part / filters * tile;
        const detail::paired_patches<Geometry, tile / 2> patches{
            x, weights.pad_codes, start, start + tile < positions ? start + tile : positions};
        do {
            std::int64_t filter[Geometry::terms];
            weights.dense.get(part % filters, filter);
            patches.multiply(filter, part % filters, finish);
            ++part;
        } while (part < last && part % filters != 0);
    }
}

template <class Geometry>
[[gnu::always_inline]] constexpr void multiply(const patch_weights<Geometry>& weights, const std::int8_t* x,
                                               const auto& finish) {
    using window = typename Geometry::window;
    if constexpr (evaluable<decltype(finish)>)
        if (__builtin_is_constant_evaluated()) return multiply(weights, x, finish, 0, weights.parts);
    if constexpr (tuned && patch_weights<Geometry>::worth_filling && sum_lanes == 1) {
        typename patch_weights<Geometry>::filled_weights filled;
        weights.fill(filled);
        convolve_by_tiles<window>(filled, x, weights.pad_codes, finish);
    } else if constexpr (tuned && patch_weights<Geometry>::by_tiles) {
        convolve_by_tiles<window>(weights.dense, x, weights.pad_codes, finish);
    } else if constexpr (tuned && patch_weights<Geometry>::in_pairs) {
        convolve_in_pairs<window>(weights.dense, x, weights.pad_codes, finish);
    } else {
        patch_buffer<window> patch;
        for (std::size_t row = 0, output = 0; row < window::rows; ++row)
            for (std::size_t column = 0; column < window::columns; ++column, output += Geometry::filters)
                multiply_row(weights.dense, patch.at(row, column, x, weights.pad_codes), finish, output);
    }
}

template <class Geometry>
[[gnu::always_inline]] constexpr void multiply(const group_weights<Geometry>& weights, const std::int8_t* x,
                                               const auto& finish, std::size_t first, std::size_t last) {
    using unrolled =
        std::make_index_sequence<Geometry::group_channels == 1 && Geometry::terms <= 25 ? Geometry::terms
                                                                                        : 0>;
    for (std::size_t position = first, u = first * Geometry::filters; position < last; ++position) {
        typename group_weights<Geometry>::taps taps;
        Geometry::window::point(taps, position, x, +weights.pad_codes);
        for (std::size_t f = 0; f < Geometry::filters; ++f)
            finish(u++, f,
                   detail::group_sum<Geometry>(weights.bytes, taps, f,
                                               Geometry::channelwise ? f : Geometry::first_channel(f),
                                               unrolled{}));
    }
}

template <class Geometry>
[[gnu::always_inline]] constexpr void multiply(const group_weights<Geometry>& weights, const std::int8_t* x,
                                               const auto& finish) {
    if constexpr (tuned && slides_along_lines<Geometry>)
        if (!__builtin_is_constant_evaluated()) return multiply_depthwise<Geometry>(weights, x, finish);
    multiply(weights, x, finish, 0, weights.parts);
}

template <class Geometry, std::size_t Filters>
[[gnu::always_inline]] constexpr void multiply(const mean_weights<Geometry, Filters>& weights,
                                               const std::int8_t* x, const auto& finish, auto... range) {
    window_sums<typename Geometry::window>(
        x, [&](std::size_t channel) { return weights.pad_codes[channel % sizeof weights.pad_codes]; },
        [&](std::size_t u, std::int32_t sum) { finish(u, u % Filters, weights.bytes[u % Filters] * sum); },
        range...);
}

} // namespace foregone::kernels::int8
