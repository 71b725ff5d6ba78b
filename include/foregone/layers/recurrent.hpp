#pragma once

/// `gru` and `lstm`: layers that read a `<length, channels>` one position after another, from a state of
/// zeros.

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/layers/recurrence.hpp>
#include <foregone/layers/recurrent_cells.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/mistakes.hpp>
#include <foregone/support/slicing.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// Which outputs a recurrent layer gives: those after the last position, or after each.
struct last_step {
    static constexpr bool all = false, with_cell = false;
};
struct all_steps {
    static constexpr bool all = true, with_cell = false;
};

/// Those, and as one more position the last c of an LSTM, which a model file may ask for.
struct all_steps_and_cell {
    static constexpr bool all = true, with_cell = true;
};

template <std::floating_point T, class Cell, class Shape, std::size_t Units, class Gives>
struct recurrent_layer {
protected:
    static constexpr std::size_t length = Shape::positions, channels = Shape::channels;
    using along = detail::recurrence<T, Cell, length, channels, Units>;

public:
    using self = recurrent_layer;
    using scalar = T;
    using activation = linear;
    using cell = Cell;
    using gives = Gives;
    using state = typename along::state;
    using input_shape = Shape;
    using output_shape =
        std::conditional_t<Gives::all, shape<length + Gives::with_cell, Units>, shape<Units>>;

    static constexpr auto& name = Cell::name;
    static constexpr std::size_t inputs = Shape::size, outputs = output_shape::size, units = Units;
    static constexpr std::size_t multiply_accumulates = length * (channels + Units) * along::sums;
    static constexpr std::size_t scratch_bytes = sizeof(state) + sizeof(typename along::products);
    static constexpr steps forward_steps = steps{multiply_accumulates / 2 + length * (40 + 32 * along::sums)};

    /// Training scales a longer gradient down to this length.
    static constexpr T longest_gradient = 1;

    /// A row of weights for each channel, in a GRU a bias, a row for each unit, and a bias. Each gate has
    /// `Units` columns.
    typename along::weights parameters{};

    constexpr void initialise(random_source& random) {
        for (std::size_t row = 0; row < parameters.row_count; ++row) initialise_row(random, row);
    }

    /// Uniform weights of variance 1 / inputs, or a third of that for the state. The gate that keeps the
    /// state starts mostly open, so that gradients reach far back.
    constexpr void initialise_row(random_source& random, std::size_t row) {
        const bool is_bias = row + 1 == parameters.row_count || (row == channels && !along::one_product);
        const T limit = math::sqrt(row < channels ? T{3} / channels : T{1} / Units);
        for (std::size_t s = 0; s < along::sums; ++s)
            parameters.rows[row].cells[s] = !is_bias                          ? random.uniform(-limit, limit)
                                            : s / Units == Cell::keeping_gate ? 1
                                                                              : 0;
    }

    FOREGONE_INLINE constexpr void step(state& memory, const auto& x, auto& z) const {
        typename along::products gates;
        along::step(parameters, x.cells, memory, gates);
        real_gates::map<Units, true>(+z.cells, [](auto h) { return h; }, +memory.cells);
    }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r) run_from(state{}, x[r].cells, z[r].cells);
    }

    /// Takes a state through the positions from `first` up to `last`. That is how the compiler divides a long
    /// sequence.
    constexpr void run_between(state& now, const T* x, T* z, std::size_t first, std::size_t last) const {
        for (std::size_t t = first; t < last; ++t) {
            row_view<T> into{Gives::all ? z + t * Units : z};
            step(now, row_view{x + t * channels}, into);
        }
        if constexpr (Gives::with_cell)
            for (std::size_t u = 0; u < Units; ++u) z[length * Units + u] = now.cells[Units + u];
    }

    constexpr void add_gradient(const auto& x, const auto& dz, typename along::weights& gradient,
                                std::size_t rows) const {
        run_back(
            x, dz, rows, [](std::size_t) { return state{}; },
            [&](std::size_t, const auto& history, const state&) { history.add_gradient(gradient); });
    }

    constexpr void backward(const auto& x, const auto& dz, auto& dx, std::size_t rows) const {
        run_back(
            x, dz, rows, [](std::size_t) { return state{}; },
            [&](std::size_t r, const auto& history, const state&) { history.input_gradient(dx[r].cells); });
    }

    using form = forms::recurrent;
    static constexpr std::size_t terms = channels + Units;

    friend constexpr bool operator==(const recurrent_layer&, const recurrent_layer&) = default;

protected:
    constexpr void run_from(state now, const T* x, T* z) const { run_between(now, x, z, 0, length); }

    /// Takes each row back through time from its `first_state`, and calls `use(row, history,
    /// ∂loss/∂first_state)`.
    constexpr void run_back(const auto& x, const auto& dz, std::size_t rows, const auto& first_state,
                            const auto& use) const {
        auto storage = kernels::make_local([&] { return typename along::history{parameters}; });
        typename along::history& history = storage;
        for (std::size_t r = 0; r < rows; ++r) {
            const auto add_slopes = [&](std::size_t t, T* slopes) {
                const std::size_t count = t + 1 < length     ? (Gives::all ? Units : 0)
                                          : Gives::with_cell ? 2 * Units
                                                             : Units;
                for (std::size_t u = 0; u < count; ++u)
                    FOREGONE_UNFLUSHED(slopes[u] += dz[r].cells[(Gives::all ? t * Units : 0) + u]);
            };
            use(r, history, history.run(x[r].cells, first_state(r), add_slopes));
        }
    }
};

/// The same as a join, whose second signal is the state to start from. Model files that run a step at a time
/// have one.
template <class Layer>
struct continued_layer : Layer {
    using self = continued_layer;
    using typename Layer::state;
    static constexpr std::size_t second_inputs = Layer::along::state_size;

    constexpr void forward(const auto& x, const auto& first, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r) this->run_from(state_in(first[r]), x[r].cells, z[r].cells);
    }

    constexpr void add_gradient(const auto& x, const auto& first, const auto& dz,
                                decltype(Layer::parameters)& gradient, std::size_t rows) const {
        this->run_back(
            x, dz, rows, [&](std::size_t r) { return state_in(first[r]); },
            [&](std::size_t, const auto& history, const state&) { history.add_gradient(gradient); });
    }

    constexpr void backward(const auto& x, const auto& first, const auto& dz, auto& dx, auto& dfirst,
                            std::size_t rows) const {
        this->run_back(
            x, dz, rows, [&](std::size_t r) { return state_in(first[r]); },
            [&](std::size_t r, const auto& history, const state& slopes) {
                history.input_gradient(dx[r].cells);
                for (std::size_t s = 0; s < second_inputs; ++s) dfirst[r].cells[s] = slopes.cells[s];
            });
    }

private:
    static constexpr state state_in(const auto& row) {
        state given;
        for (std::size_t s = 0; s < second_inputs; ++s) given.cells[s] = row.cells[s];
        return given;
    }
};

FOREGONE_MISTAKE(nothing_to_recur_on,
                 "a recurrent layer reads a <length, channels>; give the input that shape, and the "
                 "recurrent layer before this one all_steps");
FOREGONE_MISTAKE(wrong_recurrent_option,
                 "after its units, a recurrent layer takes only last_step or all_steps");

/// Of two signals, the second is its first state.
template <class Cell, std::size_t Units, class Gives>
struct recurrent {
    template <class Shape, class... First>
    using mistake = first_mistake_of<unless<(Units > 0), layer_has_no_units<recurrent>>,
                                     unless<requires { Gives::with_cell; }, wrong_recurrent_option<Gives>>,
                                     unless<Shape::rank == 2, nothing_to_recur_on<recurrent, Shape>>>;

    template <class T, class Shape, class... First>
    using layer = std::conditional_t<sizeof...(First) == 0, recurrent_layer<T, Cell, Shape, Units, Gives>,
                                     continued_layer<recurrent_layer<T, Cell, Shape, Units, Gives>>>;
};

template <std::size_t Units, class Gives = last_step>
using gru = recurrent<gru_cell, Units, Gives>;

template <std::size_t Units, class Gives = last_step>
using lstm = recurrent<lstm_cell, Units, Gives>;

} // namespace foregone
