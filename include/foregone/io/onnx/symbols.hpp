#pragma once

/// An ONNX graph, run on symbols as far as some node: what each name stands for, and the plan so far.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/onnx/format/graph.hpp>
#include <foregone/io/onnx/format/tensor.hpp>
#include <foregone/io/onnx/format/value.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/model/names.hpp>
#include <foregone/support/slicing.hpp>

#include <cstdint>

namespace foregone::onnx {

using importer::operation;
using importer::plan;
using importer::planned_activation;

/// A message that lists a classifier's labels, and the numbers of the fields that may hold them.
struct label_list {
    span message;
    int text_field, number_field;
    int raw_size; ///< The bytes of each number in a tensor's `raw_data`.
};

template <class Byte>
struct symbolic_run {
    model_file<Byte> file;
    model_header header{};
    plan model{};
    bool is_read[plan::capacity + 1]{}; ///< For each signal: some node has computed with it.
    label_list labels{};
    value values[value_limit]{};
    int value_count{};

    int batch = 1;         ///< The examples in each signal.
    bool batch_is_known{}; ///< Until it is, the input's first dimension is taken for the batch.

    /// How many values a signal has for one example.
    [[nodiscard]] constexpr int width(const value& x) const { return volume(x.shape) / batch; }

    /// The value with a name, or an absent one.
    constexpr value find(span name) {
        const std::uint32_t wanted = hash(name);
        for (int v = value_count; v-- > 0;)
            if (values[v].hash == wanted && file.equal(values[v].name, name)) return values[v];
        return {};
    }

    constexpr void define(span name, value defined) {
        defined.name = name;
        defined.hash = hash(name);
        if (file.require(value_count < value_limit, onnx_problem::too_large)) values[value_count++] = defined;
    }

    /// So that a search compares numbers, and not long names that differ late.
    constexpr std::uint32_t hash(span name) {
        fnv_hash sum;
        if (file.spend(4 * steps{name.end - name.begin} + 2 * steps{value_count}))
            while (name.begin < name.end) sum.add(static_cast<char>(file.bytes[name.begin++]));
        return sum.value;
    }
};

} // namespace foregone::onnx
