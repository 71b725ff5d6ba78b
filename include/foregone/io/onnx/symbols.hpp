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
    label_list labels{};
    value values[value_limit + 1]{}; ///< The first is the absent one.

    struct name_table {
        int count = 1;
        int buckets[256]{}; ///< For each hash of a name, the latest value that has it.
    } names{};

    int batch = 1;         ///< The examples in each of the file's signals. The plan's have one.
    bool mixes_examples{}; ///< So what seemed to be a batch is none.
    bool has_open_size{};
    integers input_shape{};
    bool takes_image{}; ///< The only input has its channels first, and some window slides over it.

    /// The place of the value with a name, or 0.
    constexpr int find(span name) {
        int place = bucket_of(name);
        while (place != 0 && file.spend(10) && !file.equal(values[place].name, name))
            place = values[place].same_hash;
        return file.failed() ? 0 : place;
    }

    constexpr void define(span name, value defined) {
        if (!file.require(names.count <= value_limit, onnx_problem::too_large)) return;
        int& latest = bucket_of(name);
        defined.name = name;
        defined.same_hash = latest;
        if (defined.origin.self == 0) defined.origin.self = names.count;
        if (defined.kind == value::pending && defined.source == 0) defined.source = names.count;
        values[latest = names.count++] = defined;
    }

private:
    constexpr int& bucket_of(span name) {
        fnv_hash sum;
        if (file.spend(4 * steps{name.end - name.begin}))
            while (name.begin < name.end) sum.add(static_cast<char>(file.bytes[name.begin++]));
        return names.buckets[(sum.value ^ sum.value >> 16) % 256];
    }
};

} // namespace foregone::onnx
