#pragma once

/// What grouping makes of a plan, in float or in int8.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/tflite/fixed_point.hpp>

namespace foregone::importer {

/// A layer, as the operations that are folded into it. Its `main` one gives it its geometry. Those from
/// `first` up to that act on a dense layer's inputs, and the rest, up to `last`, on its units.
struct planned_layer {
    enum kinds {
        dense,
        convolution,
        layer_norm,
        standardise,
        rescale,
        prelu,
        clamp,
        recurrent,
        continued,
        identity,
        max_pool,
        average_pool,
        copy,
        add,
        subtract,
        multiply,
        concatenate,
        other
    } kind;

    int from[2];        ///< The signals that it reads, numbered as in the network. Only a join's may differ.
    integers shapes[2]; ///< As it reads them.
    integers output;
    planned_activation activation;
    int first, main, last;
    location where;
    affine_coding codings[2], output_coding; ///< In int8.
    bool takes_in_previous;                  ///< In int8: an addition that runs as one with the layer before.
    tflite::rescaling rescaling{};

    [[nodiscard]] constexpr bool has_weights() const { return kind <= convolution; }
    [[nodiscard]] constexpr bool has_parameters() const { return kind <= clamp; }
    [[nodiscard]] constexpr bool is_join() const {
        return kind == continued || (kind >= add && kind <= concatenate);
    }
    [[nodiscard]] constexpr bool is_recurrent() const { return kind == recurrent || kind == continued; }
};

/// The layer that an operation is the main one of.
constexpr planned_layer::kinds layer_kind(operation::kinds kind) {
    using layer = planned_layer;
    constexpr layer::kinds kinds[] = {
        layer::rescale,     layer::rescale,    layer::rescale,      layer::rescale,      layer::dense,
        layer::convolution, layer::layer_norm, layer::identity,     layer::prelu,        layer::clamp,
        layer::clamp,       layer::max_pool,   layer::average_pool, layer::average_pool, layer::copy,
        layer::identity,    layer::recurrent,  layer::add,          layer::subtract,     layer::multiply,
        layer::continued,   layer::concatenate};
    static_assert(sizeof kinds / sizeof kinds[0] == operation::concatenate + 1);
    return kinds[kind];
}

struct layer_list {
    const operation* operations[plan::capacity]; ///< Layer after layer.
    planned_layer layers[layer_limit];
    int depth;
    int parameters;
    bool takes_channels_first; ///< Its first layer is `channels_last`.
    plan_fault found;
    const planned_recurrence* recurrences;

    [[nodiscard]] constexpr const operation& main_of(const planned_layer& layer) const {
        return *operations[layer.main];
    }

    /// A depthwise layer has fewer than its file if channels were removed.
    [[nodiscard]] constexpr int groups_of(const planned_layer& layer) const {
        return detail::smaller(main_of(layer).groups, layer.shapes[0].last());
    }

    [[nodiscard]] constexpr const planned_recurrence& recurrence_of(const planned_layer& layer) const {
        return recurrences[main_of(layer).recurrence];
    }

    /// The input has the shape in which the first layer reads it.
    [[nodiscard]] constexpr const integers& shape_of(int signal) const {
        return signal == 0 ? layers[0].shapes[0] : layers[signal - 1].output;
    }

    /// False if that passes a limit.
    constexpr bool append(const planned_layer& layer, int most_parameters) {
        if (found.any()) return false;
        const int channels = layer.output.last();
        const int count = layer.is_recurrent()     ? recurrence_of(layer).parameters(layer.shapes[0].last())
                          : layer.has_weights()    ? main_of(layer).period() + channels
                          : layer.has_parameters() ? 2 * channels
                                                   : 0;
        if (depth == layer_limit || count > most_parameters - parameters ||
            (count > 0 && channels > width_limit)) {
            found = {layer.where, plan_problem::too_large};
            return false;
        }
        parameters += count;
        layers[depth++] = layer;
        return true;
    }
};

/// Who reads each of a plan's signals, counted from the output back. What nothing reads is left out.
struct readers_of_signals {
    struct use {
        int readers;
        int read_by;     ///< The signal that one of those makes.
        int renumbered;  ///< As a signal of the network, if a layer ends in it.
        bool raw_output; ///< Only joins lie between it and the output.
    } uses[plan::capacity + 1]{};

    constexpr explicit readers_of_signals(const plan& model) {
        uses[model.output] = {1, 0, 0, true};
        for (int signal = model.output; signal > 0; --signal) {
            const operation& reader = model.maker_of(signal);
            for (int k = 0; k < (reader.is_join() ? 2 : 1) && uses[signal].readers > 0; ++k) {
                use& read = uses[reader.from[k]];
                ++read.readers;
                read.read_by = signal;
                read.raw_output |= reader.is_join() && uses[signal].raw_output;
            }
        }
    }
};

} // namespace foregone::importer
