#pragma once

/// Reading the numbers of a planned int8 layer, into the operation that runs it.

#include <foregone/io/import/folding.hpp>
#include <foregone/io/import/int8/channels.hpp>
#include <foregone/io/import/int8/tables.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/quantize/tflite/operations.hpp>
#include <foregone/quantize/tflite/softmax.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::importer {

/// An average is a `tflite::mean` if it changes the coding, and a `tflite::average` if not.
constexpr bool is_mean(const layer_list& list, const planned_layer& layer) {
    return list.main_of(layer).kind == operation::mean || layer.codings[0] != layer.output_coding;
}

constexpr bool is_squared_difference(const layer_list& list, const planned_layer& layer) {
    return layer.kind != planned_layer::identity && layer.main + 1 < layer.last &&
           list.operations[layer.main + 1]->activation.kind == planned_activation::square;
}

template <class Byte>
struct int8_reader {
    const file_pair<Byte>& files;
    const layer_list& list;
    const planned_layer& layer;
    bool rounds_freely;
    kept_channels inputs{}, outputs{};
    plan_fault found{};

    /// All of a layer with weights but its filters.
    template <class Weights>
    constexpr void read_ends(tflite::weighted_sums<Weights>& into) const {
        into.codes = codes();
        if constexpr (requires { into.weights.pad_codes; })
            for (std::int8_t& pad : into.weights.pad_codes) pad = static_cast<std::int8_t>(in().zero_point);
    }

    /// The model's filter `number` becomes filter `slot` of a part of it. `bytes` is the file, as `indexable`
    /// gives it. This is nearly all the cost of a large import.
    template <class Weights>
    constexpr void read_filter(tflite::weighted_sums<Weights>& into, std::size_t slot, std::size_t number,
                               const auto& bytes) {
        constexpr int terms = Weights::terms;
        const int filter = outputs.in_file(number);
        const tensor column = column_of(filter);
        const tensor::axis run = column.rank > 0 ? column.last_axis() : tensor::axis{1, 0};
        const int flip = unsigned_flip(), zero = main().quantised.zero_point + flip;

        int weights[Weights::terms];
        int total = 0, outside = 0; // A weight beyond ±127 sets a bit above the lowest 8.
        int of_dead = 0;            // what the dead channels add
        if (column.type == encoding::float32) {
            total = round_weights(weights, column, filter, outside);
        } else if (inputs.count > 0 && main().groups == 1) {
            for (int k = 0, kept = 0, all = volume(column.shape()), input_zero = in().zero_point; k < all;)
                for (int at = column.position(k), end = k + run.size; k < end; at += run.stride) {
                    const int weight = (static_cast<std::int8_t>(bytes[at]) ^ flip) - zero,
                              code = inputs.codes[k++ % inputs.count];
                    if (code == alive)
                        total += weights[kept++] = weight, outside |= (127 + weight) | (127 - weight);
                    else
                        of_dead += weight * (code - input_zero);
                }
        } else {
            for (int k = 0, weight = 0; k < terms;)
                for (int at = column.position(k), end = k + run.size; k < end; at += run.stride)
                    total += weights[k++] = weight = (static_cast<std::int8_t>(bytes[at]) ^ flip) - zero,
                             outside |= (127 + weight) | (127 - weight);
        }
        if (outside >> 8 != 0) total += clamp_weights(weights, column, filter);
        into.weights.set(slot, weights);

        // Without its bias, no sum is large enough to tell the least factor from zero, and kernels need one.
        const double step = step_of(filter);
        const auto factor = tflite::factor::of(step / static_cast<double>(out().scale));
        const std::int32_t start =
            tflite::wrapping_sum(bias(filter, step), of_dead - in().zero_point * total);
        into.multipliers[slot] = factor.multiplier != 0 ? factor.multiplier : 1 << 30;
        into.shifts[slot] = factor.multiplier != 0 ? factor.shift : std::int8_t{-31};
        into.biases[slot] = factor.multiplier != 0 ? start : 0;
    }

    [[nodiscard]] constexpr tensor column_of(int filter) const {
        tensor column = main().operand;
        column.offset += filter * column.axes[--column.rank].stride;
        return column.merged();
    }

    /// What one step of a filter's sum stands for.
    constexpr double step_of(int filter) {
        const float own = weight_scale(filter);
        return main().quantised.rounds_product ? static_cast<double>(in().scale * own)
                                               : static_cast<double>(in().scale) * static_cast<double>(own);
    }

    /// In steps of a sum. TFLite's integers have those already.
    constexpr std::int32_t bias(int filter, double step) {
        if (layer.last - layer.main < 3 || list.operations[layer.main + 1]->kind != operation::shift)
            return 0;
        const operation& shift = *list.operations[layer.main + 1];
        const int position = shift.operand.position(filter);
        if (shift.operand.type == encoding::int32 && !rounds_freely)
            return little_endian<std::int32_t>(files[shift.operand.file].first, position);
        const double real = value_at(files, shift, position, filter);
        if (can_fold(real) && math::magnitude(real) < step * INT32_MAX / 2)
            return detail::nearest(real / step);
        note_not_finite(found, shift, position);
        return 0;
    }

    /// From the sums of one of the file's filters to its codes.
    constexpr double real_factor(int filter) { return step_of(filter) / static_cast<double>(out().scale); }

    /// With the layer's clip, if it has one.
    [[nodiscard]] constexpr tflite::code_range codes() const {
        return range_within(layer.last - layer.main > 2 ? list.operations[layer.last - 2]->activation
                                                        : planned_activation{},
                            out());
    }

    template <class Weights>
    constexpr void read(tflite::weighted_sums<Weights>& into) {
        read_ends(into);
        for (std::size_t f = 0; f < Weights::filters; ++f)
            read_filter(into, f, f, files[main().operand.file].first);
    }

    /// If it is `swapped`, the rule takes the layer's second input first.
    constexpr void read(tflite::addition& into, bool swapped = false) {
        require(main().kind != operation::multiply && !is_squared_difference(list, layer));
        const bool subtracts = main().kind == operation::subtract || main().factor < 0;
        into = tflite::addition::of(swapped ? second() : in(), swapped ? in() : second(), out(), codes(),
                                    layer.first < layer.main ? -1 : 1, subtracts ? -1 : 1);
    }

    constexpr void read(tflite::squared_difference& into) {
        require(is_squared_difference(list, layer));
        into = tflite::squared_difference::of(in(), second(), out(), codes());
    }

    template <bool Rectifies>
    constexpr void read(tflite::basic_product<Rectifies>& into) {
        require(main().kind != operation::shift);
        into = into.of(in(), second(), out(), codes());
    }

    template <class Layer, class Rule>
    constexpr void read(tflite::with_constants<Layer, Rule>& into) {
        read(static_cast<Rule&>(into));
        for (int c = 0; std::int8_t& constant : into.constants)
            constant = static_cast<std::int8_t>(
                little_endian<std::int8_t>(files[main().operand.file].first, main().operand.position(c++)) ^
                unsigned_flip());
    }

    template <class Layer>
    constexpr void read(tflite::copy<Layer>& into) const {
        const bool joins_outputs = main().factor == 1;
        for (int k = 0; k < 2; ++k) {
            const affine_coding side = joins_outputs ? out() : layer.codings[k];
            into.sides[k] = tflite::operand::of(side, tflite::ratio(side, out()));
        }
        into.codes = codes();
    }

    template <class Layer>
    constexpr void read(tflite::maximum<Layer>& into) const {
        into.codes = {0, codes().low, codes().high};
    }

    template <class Layer>
    constexpr void read(tflite::average<Layer>& into) {
        require(!is_mean(list, layer));
        into = {static_cast<std::int8_t>(in().zero_point), {0, codes().low, codes().high}};
    }

    /// A mean's factor takes the division by the count with as many more bits as that has.
    template <class Layer>
    constexpr void read(tflite::mean<Layer>& into) {
        require(is_mean(list, layer));
        into = {tflite::operand::of(in(), tflite::ratio(in(), out())), codes()};
        if (main().kind == operation::mean && main().factor > 1) return;
        tflite::factor& times = into.input.times;
        int bits = 0;
        while (Layer::terms >> (bits + 1) != 0 && bits < 31 + times.shift) ++bits;
        times = {
            static_cast<std::int32_t>((std::int64_t{times.multiplier} << bits) / std::int64_t{Layer::terms}),
            static_cast<std::int8_t>(times.shift - bits)};
    }

    template <class Layer>
    constexpr void read(tflite::table<Layer>& into) {
        fill_table(into.codes, files, list, layer, found);
    }

    template <class Layer, bool Logarithm>
    constexpr void read(tflite::softmax<Layer, Logarithm>& into) const {
        const double beta = main().activation.first != 0 ? main().activation.first : 1;
        into.into_q5 = tflite::factor::of(beta * static_cast<double>(in().scale) * (1 << 26));
    }

private:
    [[nodiscard]] constexpr const operation& main() const { return list.main_of(layer); }
    [[nodiscard]] constexpr affine_coding in() const { return layer.codings[0]; }
    [[nodiscard]] constexpr affine_coding out() const { return layer.output_coding; }
    [[nodiscard]] constexpr int unsigned_flip() const {
        return main().operand.type == encoding::uint8 ? INT8_MIN : 0;
    }

    /// The coding of the second input, or of the constants.
    constexpr affine_coding second() {
        if (main().is_join()) return layer.codings[1];
        const affine_coding own{weight_scale(0), main().quantised.zero_point + unsigned_flip()};
        if (own.scale > 0 && own.zero_point >= INT8_MIN && own.zero_point <= INT8_MAX) return own;
        note_not_finite(found, main(), main().quantised.offset);
        return in();
    }

    /// Two operations that stand for one float layer must not be taken for each other at run time.
    constexpr void require(bool same_operation) {
        if (!same_operation && !found.any()) found = {layer.where, plan_problem::different_network};
    }

    constexpr float weight_scale(int filter) {
        const float scale = main().quantised.scale(files, filter);
        if (__builtin_bit_cast(std::uint32_t, scale) <= __builtin_bit_cast(std::uint32_t, 0x1p30F))
            return scale;
        note_not_finite(found, main(), main().quantised.offset + filter * main().quantised.stride);
        return 0;
    }

    /// Kernels take no weight of −128. PyTorch rounds a filter's least one to that from −127.5, so −127 is as
    /// near. Any more of them must not move an output by a code. Gives the change of the weights' total.
    template <std::size_t Terms>
    constexpr int clamp_weights(int (&weights)[Terms], const tensor& column, int filter) {
        int change = 0;
        for (int k = 0; k < int{Terms} && !found.any(); ++k) {
            const bool is_harmless =
                weights[k] == INT8_MIN && rounds_freely && change * UINT8_MAX * real_factor(filter) < 1;
            if (is_harmless) ++weights[k], ++change;
            if (weights[k] < -127 || weights[k] > 127)
                found = {{column.position(k), main().where.node, main().where.op, main().where.name},
                         plan_problem::unsupported_weights};
        }
        if (found.any())
            for (int& weight : weights) weight = 0;
        return change;
    }

    /// For a file that stores floats, and says how to round them. Gives their total.
    template <std::size_t Terms>
    constexpr int round_weights(int (&weights)[Terms], const tensor& column, int filter, int& outside) {
        const quantisation& how = main().quantised;
        const float scale = weight_scale(filter);
        int total = 0;
        for (int k = 0; int& weight : weights) {
            const int at = column.position(k++);
            const double real = number_at(files[column.file].first, column.type, at);
            const bool is_sound = can_fold(real) && is_scale(scale);
            if (!is_sound) note_not_finite(found, main(), at);
            weight = is_sound ? static_cast<int>(code_of(real, scale, how)) - how.zero_point : 0;
            total += weight;
            outside |= (127 + weight) | (127 - weight);
        }
        return total;
    }
};

} // namespace foregone::importer
