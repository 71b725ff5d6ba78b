#pragma once

/// The three products of a convolution, for one row. Its `Geometry` is a `convolution_geometry`, and
/// `weights` has a row for each term and a last one for the bias, as a dense layer's has.

#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/dense.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/kernels/row_view.hpp>
#include <foregone/kernels/signal_taps.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::kernels {

/// With one group, a convolution is a dense layer that slides. So the cells under the window are laid out as
/// a row, a *patch*, and the dense kernels take a tile of those as their batch.
template <class T, class Geometry>
class sliding_dense {
    using window = typename Geometry::window;
    static constexpr std::size_t terms = Geometry::terms, filters = Geometry::filters;
    static constexpr std::size_t positions = window::positions, channels = window::channels;

    /// A chip has no registers to spare for a second patch. The tiles of a host are all about as large.
    static constexpr std::size_t most = on_host ? (terms <= 256 ? 32 : terms <= 1024 ? 8 : 1) : 1;
    static constexpr std::size_t tiles = (positions + most - 1) / most,
                                 tile = (positions + tiles - 1) / tiles;

    struct patch {
        T cells[terms];
    };
    /// Where no tap is on padding, those that touch are copied together.
    static constexpr void gather(const T* x, std::size_t position, patch& into) {
        constexpr std::size_t run = window::across.size * channels;
        constexpr std::size_t together = window::across.dilation == 1 ? window::across.size : 1;
        const signal_taps<window> taps{position};
        if (taps.count() == window::taps) {
            const auto under = taps.on(x);
            for (std::size_t j = 0; j < window::down.size; ++j)
#pragma GCC unroll 4
                for (std::size_t k = 0; k < window::across.size / together; ++k)
                    copy<together * channels>(into.cells + j * run + k * channels, under.at(j, k));
            return;
        }
        for (std::size_t j = 0; j < window::down.size; ++j) copy<run>(into.cells + j * run, zeros<T, run>);
        taps.for_each([&](std::size_t tap, std::size_t cell) {
            copy<channels>(into.cells + tap * channels, x + cell);
        });
    }

    /// Calls `work(first, count, views)` for each tile of positions, with views of their `outputs`.
    template <class Cell>
    static constexpr void for_tiles(Cell* outputs, const auto& work) {
        row_view<Cell> views[tile]{};
        for (std::size_t first = 0; first < positions; first += tile) {
            const std::size_t count =
                positions % tile == 0 || first + tile <= positions ? tile : positions % tile;
            for (std::size_t p = 0; p < count; ++p) views[p].cells = outputs + (first + p) * filters;
            work(first, count, views);
        }
    }

    /// The same, as `work(patches, views, count)`. Cells that lie in a row already are only pointed at.
    static constexpr void with_patches(const T* x, auto* outputs, const auto& work) {
        std::conditional_t<window::contiguous, row_view<const T>, patch> patches[tile];
        for_tiles(outputs, [&](std::size_t first, std::size_t count, auto& views) {
            for (std::size_t p = 0; p < count; ++p)
                if constexpr (window::contiguous)
                    patches[p].cells = x + window::under(first + p, 0) * channels;
                else
                    gather(x, first + p, patches[p]);
            work(patches, views, count);
        });
    }

public:
    static constexpr std::size_t scratch_bytes = window::contiguous ? 0 : tile * sizeof(patch);

    static constexpr void forward(const T* x, const auto& weights, T* z) {
        with_patches(x, z, [&](const auto& patches, auto& outputs, std::size_t count) {
            affine<terms, filters>(patches, weights, outputs, count);
        });
    }

    /// Filters `first` up to `last` at one position, whose outputs begin at `z`.
    static constexpr void forward_filters(const T* x, const auto& weights, T* z, std::size_t position,
                                          std::size_t first, std::size_t last) {
        patch inputs[1];
        gather(x, position, inputs[0]);
        row_view<T> outputs[1]{{z}};
        if constexpr (filters == 1) // Its sum may have an order of its own: see partial_sums.hpp.
            affine<terms, filters>(inputs, weights, outputs, 1);
        else
            affine_units<terms>(inputs[0], weights, outputs[0], first, last);
    }

    static constexpr void add_gradient(const T* x, const T* dz, auto& gradient) {
        with_patches(x, dz, [&](const auto& patches, const auto& slopes, std::size_t count) {
            add_weight_gradient<terms, filters>(patches, slopes, gradient, count);
        });
    }

    /// Adds to `dx`: each patch's gradient goes back to the cells that it was gathered from.
    static constexpr void add_input_gradient(const T* dz, const auto& weights, T* dx) {
        patch patches[tile];
        for_tiles(dz, [&](std::size_t first, std::size_t count, const auto& slopes) {
            input_gradient<terms, filters>(slopes, weights, patches, count);
            for (std::size_t p = 0; p < count; ++p)
                signal_taps<window>{first + p}.for_each([&](std::size_t tap, std::size_t cell) {
                    add_to(dx + cell, patches[p].cells + tap * channels);
                });
        });
    }

private:
    [[gnu::always_inline]] static constexpr void add_to(T* sums, const T* parts) {
        if (__builtin_is_constant_evaluated())
            for (std::size_t c = 0; c < channels; ++c) sums[c] += parts[c];
        else
            native::map<channels, true>(sums, [](auto sum, auto part) { return sum + part; }, sums, parts);
    }
};

/// With several groups, the filters read different cells. Each sum still starts from its bias, and takes its
/// terms in order; but those on padding are left out.
template <class T, class Geometry>
class sliding_groups {
    using window = typename Geometry::window;
    static constexpr std::size_t terms = Geometry::terms, filters = Geometry::filters;

    /// Calls `work(term, cells)`, where filter f reads `cells[first_channel(f)]`.
    template <class Cell>
    [[gnu::always_inline]] static constexpr void for_terms(Cell* x, std::size_t position, const auto& work) {
        signal_taps<window>{position}.for_each([&](std::size_t tap, std::size_t cell) {
            for (std::size_t c = 0; c < Geometry::group_channels; ++c)
                work(tap * Geometry::group_channels + c, x + cell + c);
        });
    }

    /// One position at run time. Filters that have a channel each keep their sums in registers. A channel
    /// that has several filters is repeated for them. Otherwise each group is a small dense product under
    /// each tap.
    FOREGONE_FLATTEN static void forward_position(const T* x, const T* weights, T* z, std::size_t position) {
        constexpr std::size_t inputs = Geometry::group_channels, units = filters / Geometry::groups;
        const signal_taps<window> taps{position};
        const T* const bias = weights + terms * filters;
        if constexpr (Geometry::channelwise) {
            native::fold_rows<filters>(z, bias, add_product, taps.size(), taps.on(x),
                                       taps.among(weights, filters));
        } else if constexpr (inputs == 1) {
            native::copy<filters>(z, bias);
            taps.for_each([&](std::size_t tap, std::size_t cell) {
                T repeated[filters];
#pragma GCC unroll 16
                for (std::size_t group = 0; group < Geometry::groups; ++group)
#pragma GCC unroll 8
                    for (std::size_t u = 0; u < units; ++u) repeated[group * units + u] = x[cell + group];
                native::map<filters, true>(z, add_product, z, +repeated, weights + tap * filters);
            });
        } else {
            native::copy<filters>(z, bias);
            taps.for_each([&](std::size_t tap, std::size_t cell) {
                for (std::size_t group = 0; group < Geometry::groups; ++group)
                    native::add_row_product<inputs, units, filters>(
                        x + cell + group * inputs, weights + tap * inputs * filters + group * units,
                        z + group * units);
            });
        }
    }

    static constexpr auto add_product = [](auto sum, auto left, auto right) {
        return sum + opaque(left * right);
    };

    enum class inputs_are { factors, sums };

    /// sums += a·b for filters `first` up to `last`. Either `a` or `sums` lies along the input's channels.
    template <inputs_are Role>
    [[gnu::always_inline]] static constexpr void
    add_products(T* sums, const T* a, const T* b, std::size_t first = 0, std::size_t last = filters) {
        if constexpr (Geometry::channelwise) {
            if (!__builtin_is_constant_evaluated() && last - first == filters)
                return native::map<filters, true>(sums, add_product, sums, a, b);
            for (std::size_t f = first; f < last; ++f)
                FOREGONE_UNFLUSHED(sums[f] += FOREGONE_UNFUSED(a[f] * b[f]));
        } else {
            for (std::size_t f = first; f < last; ++f) {
                const std::size_t c = Geometry::first_channel(f);
                FOREGONE_UNFLUSHED(sums[Role == inputs_are::sums ? c : f] +=
                                   FOREGONE_UNFUSED(a[Role == inputs_are::sums ? f : c] * b[f]));
            }
        }
    }

public:
    static constexpr std::size_t scratch_bytes = 0;

    static constexpr void forward(const T* x, const auto& weights, T* z) {
        for (std::size_t p = 0; p < window::positions; ++p)
            if (__builtin_is_constant_evaluated())
                forward_filters(x, weights, z + p * filters, p, 0, filters);
            else
                forward_position(x, reinterpret_cast<const T*>(&weights[0]), z + p * filters, p);
    }

    [[gnu::always_inline]] static constexpr void forward_filters(const T* x, const auto& weights, T* z,
                                                                 std::size_t position, std::size_t first,
                                                                 std::size_t last) {
        for (std::size_t f = first; f < last; ++f) z[f] = weights[terms].cells[f];
        for_terms(x, position, [&](std::size_t term, const T* cells) {
            add_products<inputs_are::factors>(z, cells, weights[term].cells, first, last);
        });
    }

    static constexpr void add_gradient(const T* x, const T* dz, auto& gradient) {
        for (std::size_t p = 0; p < window::positions; ++p, dz += filters) {
            for (std::size_t f = 0; f < filters; ++f) FOREGONE_UNFLUSHED(gradient[terms].cells[f] += dz[f]);
            for_terms(x, p, [&](std::size_t term, const T* cells) {
                add_products<inputs_are::factors>(gradient[term].cells, cells, dz);
            });
        }
    }

    static constexpr void add_input_gradient(const T* dz, const auto& weights, T* dx) {
        for (std::size_t p = 0; p < window::positions; ++p, dz += filters)
            for_terms(dx, p, [&](std::size_t term, T* cells) {
                add_products<inputs_are::sums>(cells, dz, weights[term].cells);
            });
    }
};

template <class T, class Geometry>
using convolution =
    std::conditional_t<Geometry::groups == 1, sliding_dense<T, Geometry>, sliding_groups<T, Geometry>>;

} // namespace foregone::kernels
