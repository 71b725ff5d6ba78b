#pragma once

/// From an ONNX file to its plan: a job that runs the graph on symbols instead of numbers, a field at a time.
/// A graph's fields may come in any order, so it is walked once for each step:
///
/// 1. Note where each initialiser lies. No weight is read.
/// 2. Make the graph's input signal 0.
/// 3. Run each node. One that computes adds operations to the plan, and the others only work out shapes.
/// 4. Find the signal that is the output.
///
/// Last, check that nothing is left over, and read a classifier's labels.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/onnx/format/graph.hpp>
#include <foregone/io/onnx/format/protobuf.hpp>
#include <foregone/io/onnx/format/tensor.hpp>
#include <foregone/io/onnx/labels.hpp>
#include <foregone/io/onnx/operators.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/io/onnx/symbols.hpp>
#include <foregone/support/slicing.hpp>

#include <cstdint>

namespace foregone::onnx {

template <class Byte>
struct front_end {
    using problem_type = onnx_problem;

    importer::file_pair<Byte> files;

    enum passes { initialisers, inputs, nodes, outputs, leftovers, finished };

    struct state : symbolic_run<Byte> {
        int pass{};
        span rest{};
        int node_count{};
        int field_count{};
        int output_width{}; ///< 0 until there is an output with scores.

        [[nodiscard]] constexpr importer::fault<onnx_problem> found() const { return this->file.found; }
    };

    [[nodiscard]] constexpr state start() const {
        const byte_view<Byte> main = files[0], side = files[1];
        const bool fits = main.size <= importer::byte_limit && side.size <= importer::byte_limit - main.size;
        state walk{};
        walk.file = {{main.first, fits ? static_cast<int>(main.size) : 0},
                     side.first,
                     fits ? static_cast<int>(side.size) : 0};
        walk.file.require(fits, onnx_problem::too_large);
        walk.header = read_model(walk.file);
        walk.rest = walk.header.graph;
        return walk;
    }

    [[nodiscard]] constexpr bool done(const state& walk) const {
        return walk.pass == finished || walk.file.failed();
    }

    /// One field may cost a whole budget, so only half is spent before it.
    constexpr void advance(state& walk, steps budget) const {
        for (steps spent = 0; spent <= budget / 2 && !done(walk); spent += walk.file.effort + 20) {
            walk.file.effort = 0;
            walk.file.found = {{walk.rest.begin, 0, {}, {}}, onnx_problem::none};
            if (field each{}; walk.pass == leftovers) {
                finish(walk);
                ++walk.pass;
            } else if (walk.file.take(walk.rest, each)) {
                visit(walk, each);
            } else {
                walk.rest = walk.header.graph;
                walk.field_count = 0;
                ++walk.pass;
            }
        }
    }

private:
    static constexpr void visit(state& walk, const field& each) {
        walk.file.require(++walk.field_count <= 4 * value_limit, onnx_problem::too_large);
        walk.file.require(each.tag != tag(15), onnx_problem::unsupported_type); // A sparse initialiser.
        if (walk.pass == initialisers && each.tag == tag(5)) {
            const value tensor = read_tensor(walk.file, each.body);
            walk.define(tensor.name, tensor);
        } else if (walk.pass == inputs && each.tag == tag(11)) {
            visit_input(walk, each.body);
        } else if (walk.pass == nodes && each.tag == tag(1) && !walk.file.failed()) {
            walk.file.found.node = ++walk.node_count;
            run_node(walk, each.body);
        } else if (walk.pass == outputs && each.tag == tag(12)) {
            visit_output(walk, walk.file.find(each.body, tag(1)).body);
        }
    }

    /// Older exporters list the initialisers as inputs too.
    static constexpr void visit_input(state& walk, span message) {
        if (walk.find(walk.file.find(message, tag(1)).body).kind != value::absent) return;
        const value input = read_input(walk.file, message);
        walk.file.require(walk.model.inputs == 0, onnx_problem::branch, input.name);
        walk.batch = input.shape.count > 1 ? input.shape.at[0] : 1;
        walk.model.inputs = volume(input.shape, input.shape.count > 1 ? 1 : 0);
        walk.file.require(walk.model.inputs <= width_limit && walk.batch <= INT32_MAX / width_limit,
                          onnx_problem::too_large, input.name);
        walk.define(input.name, input);
    }

    static constexpr void visit_output(state& walk, span name) {
        const value output = walk.find(name);
        if (output.kind == value::label) return;
        walk.file.require(output.kind != value::absent, onnx_problem::malformed, name);
        walk.file.require(output.kind == value::signal &&
                              (walk.output_width == 0 || output.number == walk.model.output),
                          onnx_problem::branch, name);
        walk.model.output = output.number;
        walk.model.doubles |= output.type == float64;
        walk.output_width = walk.width(output);
    }

    /// A side file with bytes to spare belongs to another export, and would give wrong weights without a
    /// sign. A signal that nothing reads is a second head, which would be lost without one.
    static constexpr void finish(state& walk) {
        model_file<Byte>& file = walk.file;
        file.require(walk.output_width > 0, onnx_problem::no_scores);
        file.require(file.side_used == 0 || file.side_used == file.side_size, onnx_problem::wrong_side_file,
                     file.side_name);
        for (int signal = 1; signal <= walk.model.length && !file.failed(); ++signal)
            if (!walk.is_read[signal] && signal != walk.model.output)
                file.found = {walk.model.maker_of(signal).where, onnx_problem::branch};
        if (file.failed() || walk.labels.message.end == 0) return;
        walk.model.labels = read_labels(file, walk.labels, walk.output_width);
        walk.model.labels_byte = walk.labels.message.begin;
    }
};

} // namespace foregone::onnx
