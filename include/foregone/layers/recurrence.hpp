#pragma once

/// A recurrent cell along a sequence, forwards and backwards.
///
/// Backpropagation through time takes one row at a time:
///
/// 1. Run the steps again, and keep the gates and the state of each.
/// 2. From the last step to the first, add that step's ∂loss/∂h, and let the cell turn its gates into their
///    gradients. Those go back through the weights, to the step's input and to the state before it.
/// 3. The steps are then a batch for the gradient of each dense product.

#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/dense.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/layers/recurrent_cells.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>

#include <cstddef>

namespace foregone::detail {

template <class T, class Cell, std::size_t Length, std::size_t Channels, std::size_t Units>
struct recurrence {
    static constexpr std::size_t sums = Cell::gates * Units, state_size = Cell::states * Units;

    /// Wₓ, and bₓ unless it is one product; and then from this row on Wₕ and bₕ.
    static constexpr bool one_product = Cell::needs_only_sum;
    static constexpr std::size_t recurrent_row = one_product ? Channels : Channels + 1;
    static constexpr std::size_t first_terms = one_product ? Channels + Units : Channels;
    using weights = matrix<T, recurrent_row + Units + 1, sums>;

    struct state {
        T cells[state_size]{};
    };

    template <std::size_t Width>
    struct row {
        T cells[Width];
    };

    struct products {
        row<first_terms> terms[1];
        row<sums> a[1], b[1];
    };

    FOREGONE_INLINE static constexpr void step(const weights& all, const T* x, state& now, products& gates) {
        for (std::size_t c = 0; c < Channels; ++c) gates.terms[0].cells[c] = x[c];
        if constexpr (one_product) kernels::copy<Units>(gates.terms[0].cells + Channels, +now.cells);
        kernels::affine<first_terms, sums>(gates.terms, all.rows, gates.a, 1);
        if constexpr (!one_product) {
            const row_view<const T> hidden[1]{{now.cells}};
            kernels::affine<Units, sums>(hidden, all.rows + recurrent_row, gates.b, 1);
        }
        Cell::template advance<Units, real_gates>(+gates.a[0].cells, +gates.b[0].cells, +now.cells);
    }

    /// Steps 1 and 2, for any number of rows in turn.
    class history {
    public:
        /// With the weights transposed, a gradient goes back through the kernel that takes values forward.
        constexpr explicit history(const weights& given) : all(given) {
            for (std::size_t s = 0; s <= sums; ++s) {
                for (std::size_t c = 0; c < Channels; ++c)
                    to_input[s].cells[c] = s < sums ? all.rows[c].cells[s] : 0;
                for (std::size_t u = 0; u < Units; ++u)
                    to_state[s].cells[u] = s < sums ? all.rows[recurrent_row + u].cells[s] : 0;
            }
        }

        /// `add_slopes(t, slopes)` adds what the outputs of step t give to ∂loss/∂state. The result is that
        /// of the `first` state.
        constexpr state run(const T* x, const state& first, const auto& add_slopes) {
            states[0] = first;
            for (std::size_t t = 0; t < Length; ++t)
                step(all, x + t * Channels, states[t + 1] = states[t], steps[t]);
            state slopes;
            for (std::size_t t = Length; t-- > 0;) {
                add_slopes(t, slopes.cells);
                Cell::template retreat<Units>(+steps[t].a[0].cells, +steps[t].b[0].cells, +states[t].cells,
                                              +states[t + 1].cells, +slopes.cells);
                row<Units> through[1];
                kernels::affine<sums, Units>(steps[t].b, to_state, through, 1);
                for (std::size_t u = 0; u < Units; ++u)
                    slopes.cells[u] = clamped(FOREGONE_UNFLUSHED(slopes.cells[u] + through[0].cells[u]),
                                              -steepest, steepest);
            }
            return slopes;
        }

        constexpr void input_gradient(T* dx) const {
            for (std::size_t t = 0; t < Length; ++t) {
                row_view<T> into[1]{{dx + t * Channels}};
                kernels::affine<sums, Channels>(steps[t].a, to_input, into, 1);
            }
        }

        /// Step 3.
        constexpr void add_gradient(weights& gradient) const {
            row_view<const T> inputs[Length], slopes[Length];
            for (std::size_t t = 0; t < Length; ++t)
                inputs[t] = {steps[t].terms[0].cells}, slopes[t] = {steps[t].a[0].cells};
            kernels::add_weight_gradient<first_terms, sums>(inputs, slopes, gradient.rows, Length);
            if constexpr (!one_product) {
                for (std::size_t t = 0; t < Length; ++t)
                    inputs[t] = {states[t].cells}, slopes[t] = {steps[t].b[0].cells};
                auto* const recurrent = gradient.rows + recurrent_row;
                kernels::add_weight_gradient<Units, sums>(inputs, slopes, recurrent, Length);
            }
        }

    private:
        /// A gradient that explodes along the sequence stops here, far above any that training could use, and
        /// far below overflow.
        static constexpr T steepest = 0x1p20;

        const weights& all;
        row<Channels> to_input[sums + 1];
        row<Units> to_state[sums + 1];
        state states[Length + 1];
        products steps[Length];
    };
};

} // namespace foregone::detail
