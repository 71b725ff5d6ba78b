#pragma once

/// Reading a planned layer's parameters.
///
/// 1. As a job, fold the operations behind the product into one scale and shift for each unit, and carry each
///    input's offset through the weights into those shifts.
/// 2. After that, read rows in any order. Weights with nothing to fold into them are copied bit for bit.

#include <foregone/io/import/folding.hpp>
#include <foregone/io/import/grouping.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::importer {

/// Where a layer's weights lie. A scaling layer has none.
constexpr tensor weights_of(const layer_list& list, const planned_layer& layer) {
    return layer.kind == planned_layer::dense ? list.operations[layer.product]->operand : tensor{};
}

/// Reads one layer, whose weights the file holds as `Stored`. `Bytes` is that file, as `indexable` gives it.
template <class Layer, class Stored, class Byte, class Bytes>
struct layer_reader {
    using scalar = typename Layer::scalar;
    static constexpr int units = Layer::outputs;
    static constexpr int rows = decltype(Layer::parameters)::row_count;

    const file_pair<Byte>& files;
    const layer_list& list;
    const planned_layer& layer;
    Bytes weight_bytes;

    struct state {
        affine of_unit[Layer::outputs];
        bool scaled;
        int progress;
        plan_fault found;
    };

    /// The most that folding costs for one unit or input, and that a row of weights costs.
    [[nodiscard]] constexpr steps fold_cost() const { return 30 + 150 * steps{layer.last - layer.first}; }
    static constexpr steps row_cost = 15 * steps{units};

    [[nodiscard]] constexpr state start() const { return {}; }

    [[nodiscard]] constexpr bool done(const state& folded) const {
        return folded.progress == units + (layer.first < layer.product ? layer.inputs : 0);
    }

    constexpr void advance(state& folded, steps budget) const {
        do {
            const int turn = folded.progress++;
            turn < units ? fold_unit(folded, turn) : carry_offset(folded, turn - units);
            budget -= fold_cost() + (turn < units ? 0 : row_cost);
        } while (budget > (folded.progress < units ? 0 : row_cost) && !done(folded));
    }

    /// One row of the layer's `parameters`. The first bad number is noted in `found`.
    constexpr void read_row(const state& folded, int index, vector<scalar, Layer::outputs>& row,
                            plan_fault& found) const {
        const bool of_weights = layer.kind == planned_layer::dense && index < layer.inputs;
        const bool of_scales = layer.kind != planned_layer::dense && index == 1;
        if constexpr (std::is_same_v<Stored, scalar>)
            if (of_weights && !folded.scaled && layer.first == layer.product)
                return read_weights(index, row.cells, math::largest<Stored>, found);

        Stored weights[Layer::outputs]{};
        double scale = 1;
        if (of_weights) {
            read_weights(index, weights, foldable, found);
            scale = fold(files, list, layer.first, layer.product, index, found).scale;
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
    constexpr void read_weights(int input, Stored (&row)[Layer::outputs], Stored most,
                                plan_fault& found) const {
        const operation& product = *list.operations[layer.product];
        const int first = product.operand.position(input * units),
                  stride = product.operand.last_axis().stride;
        const int good = read_row_within(most, weight_bytes, first, stride, row);
        if (good < units) note_not_finite(found, product, first + good * stride);
    }

    constexpr void fold_unit(state& folded, int unit) const {
        const auto between = [&](int first, int last) {
            return fold(files, list, first, last, unit, folded.found);
        };
        affine& own = folded.of_unit[unit];
        if (layer.kind == planned_layer::standardise) // It subtracts its offset before it scales.
            own = {between(layer.first + 1, layer.last).scale,
                   0 - between(layer.first, layer.first + 1).shift};
        else
            own = between(layer.product + 1, layer.last);
        folded.scaled |= own.scale != 1;
    }

    /// An offset on one of a dense layer's inputs passes through its weights, into every unit's shift.
    constexpr void carry_offset(state& folded, int input) const {
        const double offset = fold(files, list, layer.first, layer.product, input, folded.found).shift;
        if (offset == 0) return;
        Stored weights[Layer::outputs]{};
        read_weights(input, weights, foldable, folded.found);
        for (int u = 0; u < units; ++u)
            folded.of_unit[u].shift +=
                FOREGONE_UNFUSED(offset * static_cast<double>(weights[u]) * folded.of_unit[u].scale);
    }
};

} // namespace foregone::importer
