#pragma once

/// Reading a planned layer's parameters.
///
/// 1. As a job, fold the operations behind the product into one scale and shift for each unit, and carry each
///    input's offset through the weights into those shifts.
/// 2. After that, read rows in any order. Weights with nothing to fold into them are copied bit for bit.

#include <foregone/io/import/folding.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::importer {

/// Where a layer's weights lie. A scaling layer has none.
constexpr tensor weights_of(const layer_list& list, const planned_layer& layer) {
    return layer.has_weights() ? list.main_of(layer).operand : tensor{};
}

/// Reads one layer, whose weights the file holds as `Stored`. `Bytes` is that file, as `indexable` gives it.
template <class Layer, class Stored, class Byte, class Bytes>
struct layer_reader {
    using scalar = typename Layer::scalar;
    static constexpr int units = decltype(Layer::parameters)::column_count;
    static constexpr int rows = decltype(Layer::parameters)::row_count;
    using row_type = vector<scalar, std::size_t{units}>;

    const file_pair<Byte>& files;
    const layer_list& list;
    const planned_layer& layer;
    Bytes weight_bytes;

    struct state {
        affine of_unit[std::size_t{units}];
        bool scaled;
        int progress;
        plan_fault found;
    };

    /// The most that folding costs for one unit or input, and that a row of weights costs.
    [[nodiscard]] constexpr steps fold_cost() const {
        steps cost = 30;
        for (int at = layer.first; at < layer.last; ++at) {
            const derivation& derived = list.operations[at]->derived;
            cost += 150 + (derived.any() ? 300 + 30 * steps{derived.squares.size} : 0);
        }
        return cost;
    }
    static constexpr steps row_cost = (has_form<Layer, forms::clamped_sums> ? 80 : 15) * steps{units};

    [[nodiscard]] constexpr state start() const { return {}; }

    [[nodiscard]] constexpr bool done(const state& folded) const {
        return folded.progress == units + (layer.first < layer.main ? rows - 1 : 0);
    }

    constexpr void advance(state& folded, steps budget) const {
        do {
            const int turn = folded.progress++;
            turn < units ? fold_unit(folded, turn) : carry_offset(folded, turn - units);
            budget -= fold_cost() + (turn < units ? 0 : row_cost);
        } while (budget > (folded.progress < units ? 0 : row_cost) && !done(folded));
    }

    /// One row of the layer's `parameters`. The first bad number is noted in `found`.
    constexpr void read_row(const state& folded, int index, row_type& row, plan_fault& found) const {
        if (layer.kind == planned_layer::prelu || layer.kind == planned_layer::clamp)
            return read_limits(index, row, found);
        const bool of_weights = layer.has_weights() && index < rows - 1;
        const bool of_scales =
            !layer.has_weights() && index == (layer.kind == planned_layer::layer_norm ? 0 : 1);
        if constexpr (std::is_same_v<Stored, scalar>)
            if (of_weights && !folded.scaled && layer.first == layer.main)
                return read_weights(index, row.cells, math::largest<Stored>, found);

        Stored weights[std::size_t{units}]{};
        double scale = 1;
        if (of_weights) {
            read_weights(index, weights, foldable, found);
            scale = fold(files, list, layer.first, layer.main, index, found).scale;
        }
        constexpr auto most = static_cast<double>(math::largest<scalar>);
        for (int u = 0; u < units; ++u) {
            const double exact = of_weights
                                     ? static_cast<double>(weights[u]) * scale * folded.of_unit[u].scale
                                 : of_scales ? folded.of_unit[u].scale
                                             : folded.of_unit[u].shift;
            if (exact >= -most && exact <= most)
                row.cells[u] = static_cast<scalar>(exact);
            else
                note_not_finite(found, *list.operations[layer.last - 1],
                                list.operations[layer.last - 1]->operand.offset);
        }
    }

private:
    static constexpr auto foldable = static_cast<Stored>(sizeof(Stored) == 4 ? open_end : fold_limit);

    /// The weights from one input, none of which may be larger than `most`. This is nearly all the cost
    /// of a large import.
    constexpr void read_weights(int input, Stored (&row)[std::size_t{units}], Stored most,
                                plan_fault& found) const {
        const operation& product = *list.operations[layer.main];
        const int first = product.operand.position(input * units),
                  stride = product.operand.last_axis().stride;
        int good = 0;
        if (product.operand.type <= encoding::float64 && !product.quantised.given)
            good = read_row_within(most, weight_bytes, first, stride, row);
        else
            for (double weight = 0;
                 good < units && can_fold(weight = value_at(files, product, first + good * stride, good));
                 ++good)
                row[good] = static_cast<Stored>(weight);
        if (good < units) note_not_finite(found, product, first + good * stride);
    }

    /// The slopes of a PReLU; or the lower or the upper limits of a clamp. Where those cross, the upper one
    /// wins.
    constexpr void read_limits(int index, row_type& row, plan_fault& found) const {
        for (int u = 0; u < units; ++u) {
            double limits[2] = {-open_end, open_end};
            for (int at = layer.first; at < layer.last; ++at) {
                const operation& own = *list.operations[at];
                const double k = value_at(files, own, own.operand.position(u));
                if (magnitude_bits(k) >= infinite_bits + (own.kind == operation::prelu ? 0 : 1))
                    note_not_finite(found, own, own.operand.position(u));
                else
                    limits[own.kind == operation::at_most] = detail::clamped(k, -open_end, open_end);
            }
            row.cells[u] = static_cast<scalar>(detail::smaller(limits[index], limits[1]));
        }
    }

    constexpr void fold_unit(state& folded, int unit) const {
        if (layer.kind == planned_layer::prelu || layer.kind == planned_layer::clamp) return;
        const auto between = [&](int first, int last) {
            return fold(files, list, first, last, unit, folded.found);
        };
        affine& own = folded.of_unit[unit];
        if (layer.kind == planned_layer::standardise) // It subtracts its offset before it scales.
            own = {between(layer.first + 1, layer.last).scale,
                   0 - between(layer.first, layer.first + 1).shift};
        else
            own = between(layer.main + 1, layer.last);
        folded.scaled |= own.scale != 1;
    }

    /// An offset on one of a dense layer's inputs passes through its weights, into every unit's shift.
    constexpr void carry_offset(state& folded, int input) const {
        const double offset = fold(files, list, layer.first, layer.main, input, folded.found).shift;
        if (offset == 0) return;
        Stored weights[std::size_t{units}]{};
        read_weights(input, weights, foldable, folded.found);
        for (int u = 0; u < units; ++u)
            folded.of_unit[u].shift +=
                FOREGONE_UNFUSED(offset * static_cast<double>(weights[u]) * folded.of_unit[u].scale);
    }
};

} // namespace foregone::importer
