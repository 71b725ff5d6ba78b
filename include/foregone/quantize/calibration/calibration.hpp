#pragma once

/// Calibration: run the float model on the data, and note what each unit does.

#include <foregone/data/dataset.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/conversion/sampling.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/at.hpp>
#include <boost/hana/transform.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::detail {

/// What calibration has seen of some units.
template <std::size_t Width>
struct observed {
    double low[Width]{};   ///< of z, before the activation
    double high[Width]{};  ///< of z
    double total[Width]{}; ///< of a, after the activation

    /// False if a value is NaN, or so large that the width of a range could overflow `Scalar`.
    template <class Scalar, class T>
    [[nodiscard]] constexpr bool widen(const T (&z)[Width], bool first) {
        constexpr auto limit = static_cast<double>(math::largest<Scalar> / 4);
        for (std::size_t u = 0; u < Width; ++u)
            if (first || !(static_cast<double>(z[u]) >= low[u] && static_cast<double>(z[u]) <= high[u])) {
                const auto value = static_cast<double>(z[u]);
                if (!math::is_finite(value) || value < -limit || value > limit) return false;
                if (first || value < low[u]) low[u] = value;
                if (first || value > high[u]) high[u] = value;
            }
        return true;
    }

    template <class T>
    constexpr void add(const T (&a)[Width]) {
        for (std::size_t u = 0; u < Width; ++u) total[u] += static_cast<double>(a[u]);
    }
};

struct observe_layer {
    template <class Layer>
    constexpr observed<Layer::outputs> operator()(const Layer& /*each*/) const {
        return {};
    }
};

template <float_network Model>
struct observations {
    observed<Model::inputs> inputs{};
    decltype(boost::hana::transform(std::declval<Model>().layers, observe_layer{})) layers{};
    std::size_t rows = 0;
    std::size_t bad_row = 0; ///< counting from 1: a row on which some value was not finite
};

/// The range to which each input is clipped.
template <std::size_t Inputs>
struct input_limits {
    extent of[Inputs]{};

    template <class T>
    [[nodiscard]] constexpr vector<double, Inputs> clip(const vector<T, Inputs>& x) const {
        vector<double, Inputs> inside;
        for (std::size_t i = 0; i < Inputs; ++i)
            inside.cells[i] = clamped(static_cast<double>(x.cells[i]), of[i].low, of[i].high);
        return inside;
    }
};

struct no_limits {
    [[nodiscard]] static constexpr const auto& clip(const auto& x) { return x; }
};

template <float_network Model, data_source Data, class Limits = no_limits>
struct calibration {
    using scalar = typename Model::scalar;
    using state = observations<Model>;

    static constexpr steps row_cost = []<std::size_t... L>(std::index_sequence<L...>) {
        return forward_cost<Model> + (std::is_same_v<Limits, no_limits> ? 0 : 6 * steps{Model::inputs}) +
               8 * steps{(Model::inputs + ... + Model::template layer_type<L>::outputs)};
    }(std::make_index_sequence<Model::depth>{});

    const Model& model;
    const Data& data;
    Limits limits;

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] constexpr bool done(const state& seen) const {
        return seen.rows == data.size() || seen.bad_row > 0;
    }

    constexpr void advance(state& seen, steps budget) const {
        for (; budget > 0 && !done(seen); budget -= row_cost * steps{batch}) {
            const std::size_t rows = data.size() - seen.rows < batch ? data.size() - seen.rows : batch;
            vector<scalar, Model::inputs> x[batch];
            for (std::size_t r = 0; r < rows; ++r) {
                const auto& row = data.rows[seen.rows + r];
                const auto& inputs = limits.clip(row.inputs);
                if (!widen(seen.inputs, inputs, r, seen)) return;
                seen.inputs.add(inputs.cells);
                x[r] = cast<scalar>(inputs);
            }
            observe<0>(x, rows, seen);
            seen.rows += rows;
        }
    }

private:
    /// The evaluator's kernels are faster on several rows at once.
    static constexpr std::size_t batch = 16 * row_cost < slice_budget / 2 ? 16 : 1;

    template <class T, std::size_t Width>
    static constexpr bool widen(observed<Width>& units, const vector<T, Width>& z, std::size_t r,
                                state& seen) {
        if (!units.template widen<scalar>(z.cells, seen.rows + r == 0)) seen.bad_row = seen.rows + r + 1;
        return seen.bad_row == 0;
    }

    template <std::size_t Index, class Layer = typename Model::template layer_type<Index>>
    constexpr void observe(const vector<scalar, Layer::inputs> (&x)[batch], std::size_t rows,
                           state& seen) const {
        observed<Layer::outputs>& units = boost::hana::at_c<Index>(seen.layers);
        vector<scalar, Layer::outputs> y[batch];
        model.template layer<Index>().forward(x, y, rows);
        for (std::size_t r = 0; r < rows; ++r)
            if (!widen(units, y[r], r, seen)) return;
        activate<typename Layer::activation, Layer::outputs>(y, y, rows);
        for (std::size_t r = 0; r < rows; ++r) units.add(y[r].cells);
        if constexpr (Index + 1 < Model::depth) observe<Index + 1>(y, rows, seen);
    }
};

} // namespace foregone::detail
