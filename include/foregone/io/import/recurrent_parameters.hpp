#pragma once

/// Reading a recurrent layer's parameters. Nothing is folded into them, but an LSTM's two biases are added.

#include <foregone/io/import/folding.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/io/import/parameters.hpp>
#include <foregone/io/import/planned_recurrence.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::importer {

template <class Layer, class Stored, class Byte, class Bytes>
    requires has_form<Layer, forms::recurrent>
struct layer_reader<Layer, Stored, Byte, Bytes> {
    using scalar = typename Layer::scalar;
    static constexpr int units{Layer::units}, gates{Layer::cell::gates},
        channels{Layer::input_shape::channels};
    static constexpr int rows = decltype(Layer::parameters)::row_count;
    using row_type = vector<scalar, decltype(Layer::parameters)::column_count>;

    const file_pair<Byte>& files;
    const layer_list& list;
    const planned_layer& layer;
    Bytes weight_bytes;

    struct state {
        plan_fault found;
    };

    static constexpr steps row_cost = steps{60} * gates * units;
    [[nodiscard]] static constexpr steps fold_cost() { return 100; }

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state&) { return true; }
    static constexpr void advance(state&, steps) {}

    constexpr void read_row(const state&, int index, row_type& row, plan_fault& found) const {
        using part = planned_recurrence;
        constexpr int first_of_state = rows - 1 - units;
        row = {};
        if (index < channels)
            add(part::of_input, index, row, found);
        else if (index == (Layer::cell::needs_only_sum ? rows - 1 : channels))
            add(part::input_bias, 0, row, found);
        if (index == rows - 1)
            add(part::state_bias, 0, row, found);
        else if (index >= first_of_state)
            add(part::of_state, index - first_of_state, row, found);
    }

private:
    constexpr void add(planned_recurrence::parts part, int input, row_type& row, plan_fault& found) const {
        constexpr auto most = static_cast<double>(math::largest<scalar>);
        for (int gate = 0; gate < gates; ++gate) {
            const gate_weights own = list.recurrence_of(layer).weights[part][gate];
            const Byte* const bytes = files[own.file].first;
            for (int u = 0; u < units; ++u) {
                const int position = own.offset + input * own.input_stride + u * own.unit_stride;
                const double weight = number_at(bytes, own.type, position);
                scalar& cell = row.cells[gate * units + u];
                if (can_fold(weight) && math::magnitude(static_cast<double>(cell) + weight) <= most) {
                    cell = static_cast<scalar>(static_cast<double>(cell) + weight);
                } else if (!found.any()) {
                    found = {layer.where, plan_problem::not_finite};
                    found.byte = position;
                }
            }
        }
    }
};

} // namespace foregone::importer
