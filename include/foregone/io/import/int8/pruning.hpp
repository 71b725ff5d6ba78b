#pragma once

/// Fitting the type of an int8 model to its weights. No output changes.
///
/// Training often leaves channels that are the same for every input, or that no later weight reads. Such a
/// channel is *dead*. It can go if one layer makes it, any that follow work channel by channel, and then one
/// layer sums it: a constant joins the biases of that. Where padding meets a constant, they must be equal.
///
/// The same survey finds the kind of `rescaling` that a layer needs.

#include <foregone/io/import/int8/dead_channels.hpp>
#include <foregone/io/import/int8/parameters.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/quantize/tflite/fixed_point.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// An option of an import: an int8 model keeps its dead channels and assumes nothing of its scales, so that
/// any file with the same layers can fill it at run time.
struct any_weights {};

namespace importer {

/// The layer that sums the channels of a `maker`, or 0 if they cannot be removed.
constexpr int summing_layer(const layer_list& list, int maker) {
    const auto mixes = [&](const planned_layer& layer) {
        return layer.has_weights() && list.main_of(layer).groups == 1 && holds_codes(list.main_of(layer));
    };
    const int channels = list.layers[maker].output.last();
    for (int index = maker + 1; index < list.depth && mixes(list.layers[maker]); ++index) {
        const planned_layer& layer = list.layers[index];
        const operation& main = list.main_of(layer);
        for (int later = index + 1; later < list.depth; ++later)
            if (list.layers[later].from[0] == index || list.layers[later].from[1] == index) return 0;
        if (layer.from[0] != index ||
            (layer.kind != planned_layer::dense && layer.shapes[0] != list.shape_of(index)))
            return 0;
        // A slice must have room for all the weights that read one channel.
        if (mixes(layer)) return main.period() / channels <= 4 * width_limit ? index : 0;
        const bool channelwise =
            layer.has_weights()
                ? main.groups == channels && layer.output.last() == channels && holds_codes(main)
                : layer.kind == planned_layer::max_pool || layer.kind == planned_layer::average_pool;
        if (!channelwise) return 0;
    }
    return 0;
}

/// The layer whose channels a signal still has, one for one.
constexpr int maker_of(const layer_list& list, int signal) {
    int maker = signal - 1;
    while (maker > 0 && (!list.layers[maker].has_weights() || list.main_of(list.layers[maker]).groups > 1))
        --maker;
    return maker >= 0 && summing_layer(list, maker) >= signal ? maker : -1;
}

/// Gives the signals from a maker to its summing layer fewer channels.
constexpr void narrow(layer_list& list, int maker, int summing, int channels) {
    const int before = list.layers[maker].output.last();
    const auto scale = [&](integers& shape) { shape.at[shape.count - 1] = shape.last() / before * channels; };
    for (int index = maker; index < summing; ++index) {
        scale(list.layers[index].output);
        for (integers& shape : list.layers[index + 1].shapes) scale(shape);
    }
}

/// A job that looks at each filter of a layer. `Capacity` is at least their number.
template <class Byte, std::size_t Capacity>
struct survey {
    const file_pair<Byte>& files;
    const layer_list& list; ///< with all channels
    int index;
    bool rounds_freely;
    int summing = summing_layer(list, index);

    struct state {
        int next = 0;
        bool shrinks = true;
        channel_list<Capacity> channels{};
    };

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] constexpr bool done(const state& now) const {
        return !list.layers[index].has_weights() || now.next == list.layers[index].output.last();
    }

    constexpr void advance(state& now, steps budget) const {
        for (int8_reader<Byte> reader = reader_of(index); budget > 0 && !done(now);
             budget -= 200, ++now.next) {
            now.shrinks = now.shrinks && reader.real_factor(now.next) < almost_half;
            now.channels.add(summing > 0 ? constant_code(now.next, budget) : alive);
        }
    }

    [[nodiscard]] constexpr tflite::rescaling rescaling_of(const state& end) const {
        using tflite::rescaling;
        const auto has_all = [](tflite::code_range codes) {
            return codes.low == INT8_MIN && codes.high == INT8_MAX;
        };
        const tflite::code_range codes = reader_of(index).codes();
        if (!end.shrinks || !has_all(codes)) return rescaling::any;
        if (index + 1 < list.depth && list.layers[index + 1].takes_in_previous) {
            tflite::addition add;
            reader_of(index + 1).read(add);
            if (add.total.shift >= 0 || !has_all(add.codes)) return rescaling::any;
        }
        return codes.zero_point == INT8_MIN ? rescaling::rectified : rescaling::shrinking;
    }

private:
    static constexpr double almost_half = 0.5 - 0x1p-20;

    [[nodiscard]] constexpr int8_reader<Byte> reader_of(int layer) const {
        return {files, list, list.layers[layer], rounds_freely};
    }

    /// The code of a dead channel where it is summed, or else `alive`.
    constexpr int constant_code(int channel, steps& budget) const {
        int code = alive;
        for (int layer = index; layer < summing; ++layer)
            code = constant_output(reader_of(layer), channel, code, budget);

        const planned_layer& last = list.layers[summing];
        const operation& main = list.main_of(last);
        if (code != alive && (code == last.codings[0].zero_point || !main.is_padded())) return code;
        const bool ignored = ignores(reader_of(summing), channel, list.layers[index].output.last(), budget);
        return ignored ? last.codings[0].zero_point : alive;
    }
};

} // namespace importer
} // namespace foregone
