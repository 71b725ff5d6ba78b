#pragma once

/// Finding a model that has died. Where all units of a layer are flat, it passes nothing on and gets no
/// gradient back. If that is so on nearly every row, the outputs behind it are constants for good.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/metrics/column_statistics.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/descent/data_loader.hpp>
#include <foregone/train/descent/minibatch.hpp>
#include <foregone/train/setup/start.hpp>
#include <foregone/train/trained.hpp>

#include <boost/hana/unpack.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// Without a hidden activation or a clamped output, a constant may be the best there is, as it is for XOR.
template <float_network Model>
inline constexpr bool can_die = []<std::size_t... I>(std::index_sequence<I...>) {
    return (clamps<fitted_activation<Model>> || ... ||
            !std::is_same_v<typename Model::template layer_type<I>::activation, linear>);
}(std::make_index_sequence<fitted_depth<Model> - 1>{});

/// Drawn weights come with biases of zero, and training moves those at its first step.
template <float_network Model>
constexpr bool is_untrained(const Model& model) {
    const auto unbiased = []<class Layer>(const Layer& each) {
        if constexpr (dense_like<Layer>) return each.bias() == decltype(each.bias()){};
        return true;
    };
    return boost::hana::unpack(model.layers, [&](const auto&... each) { return (unbiased(each) && ...); });
}

/// A job that looks at `count` rows, spread over the data. An output is dead if it explains under a tenth of
/// its target's variance, and changes from one row to the next less than a fifth as often as the inputs of
/// layer `First` do. A model that is plainly alive ends the job after a few rows.
template <class Start, data_source Data, std::size_t First>
struct dead_output_check {
    using Model = model_from<Start>;
    using T = typename Model::scalar;

    const Data& data;
    const target_encoding<Model::outputs>& encoding;
    std::size_t count;

    /// A mean squared error that counts as right, whatever the variance. A `rescale` from earlier training
    /// tells how far the targets can spread, and on rows where they stay within a tenth of that, a constant
    /// is right.
    static constexpr double harmless = !starts_fresh<Start> && ends_with_rescale<Model> ? 0.01_double : 0;

    struct state {
        std::size_t row = 0;
        std::size_t dead = 0; ///< the first dead output, counted from 1, or 0
        typename data_loader<Model, First, Data>::inputs x{};
        vector<T, Model::outputs> a{};
        std::size_t input_changes = 0, changes[Model::outputs]{};
        double squares[Model::outputs]{};
        double unavoidable[Model::outputs]{}; ///< of those, from targets beyond the range of a clamped output
        column_statistics<Model::outputs> targets;
    };

    [[nodiscard]] constexpr bool done(const state& now) const { return now.row == count; }

    constexpr void advance(const Model& model, state& now, steps budget) const {
        // Twice the forward pass covers loading the row too.
        constexpr steps row_cost = 2 * forward_cost<Model> + 30 * steps{Model::outputs};
        do {
            if (add_row(model, now)) return void(now.row = count);
        } while ((budget -= row_cost) > row_cost && !done(now));

        for (std::size_t u = 0; done(now) && u < Model::outputs && now.dead == 0; ++u) {
            const double variance = now.targets.variance(u),
                         error = now.squares[u] / static_cast<double>(count);
            const bool flat = 5 * now.changes[u] < now.input_changes;
            const bool useless = variance > 0 && 10 * error > 9 * variance;
            // Of noise around a ReLU's floor, half is unavoidable, and the floor is the right answer. A third
            // leaves room for chance.
            const bool right = error <= harmless || now.squares[u] < 3 * now.unavoidable[u];
            if (flat && useless && !right) now.dead = u + 1;
        }
    }

private:
    /// True once every output has changed at most of the rows, and often enough to tell.
    constexpr bool add_row(const Model& model, state& now) const {
        constexpr std::size_t enough = 4; // changes: more than one or two rows that happen to reach a unit
        decltype(now.x) x;
        vector<T, Model::outputs> y;
        data_loader<Model, First, Data>{model, data, encoding}.read(now.row * data.size() / count, x, y);
        const auto a = through_layers<First, fitted_depth<Model>>(model, x);
        const bool new_inputs = now.row++ > 0 && x != now.x;
        if (new_inputs) ++now.input_changes;

        bool alive = true;
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            const double miss = static_cast<double>(a.cells[u]) - static_cast<double>(y.cells[u]);
            now.squares[u] += FOREGONE_UNFUSED(miss * miss);
            if constexpr (clamps<fitted_activation<Model>>) {
                const auto beyond =
                    static_cast<double>(fitted_activation<Model>::value(y.cells[u]) - y.cells[u]);
                now.unavoidable[u] += FOREGONE_UNFUSED(beyond * beyond);
            }
            if (new_inputs && a.cells[u] != now.a.cells[u]) ++now.changes[u];
            alive = alive && now.changes[u] >= enough && 2 * now.changes[u] > now.input_changes;
        }
        now.targets.add(y);
        now.x = x;
        now.a = a;
        return alive;
    }
};

} // namespace foregone
