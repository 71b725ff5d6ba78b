#pragma once

/// From an ONNX file to its plan: a job that runs the graph on symbols instead of numbers, a field at a time.
/// A graph's fields may come in any order, so it is walked once for each step:
///
/// 1. Note where each initialiser lies. No weight is read.
/// 2. Join the graph's inputs, as signal 0. Their first axis is taken for a batch, and left out.
/// 3. Run each node. After a problem, only look for operators that are missing, since a user needs to know
///    of all those before anything else. Two findings about the inputs send the walk back to step 2: that a
///    node works along the batch, which then is none; and that the input is an image, whose channels are
///    then moved last before anything else is done to it.
/// 4. Find the outputs.
///
/// Last, join those, and read a classifier's labels.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/onnx/format/graph.hpp>
#include <foregone/io/onnx/format/protobuf.hpp>
#include <foregone/io/onnx/format/tensor.hpp>
#include <foregone/io/onnx/labels.hpp>
#include <foregone/io/onnx/operators.hpp>
#include <foregone/io/onnx/outputs.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/io/onnx/symbols.hpp>
#include <foregone/support/slicing.hpp>

#include <cstdint>

namespace foregone::onnx {

template <class Byte>
struct front_end {
    using problem_type = onnx_problem;

    importer::file_pair<Byte> files;

    enum passes { initialisers, inputs, nodes, outputs, ending, finished };

    struct state : symbolic_run<Byte> {
        int pass{};
        span rest{};
        int node_count{};
        int field_count{};
        output_list results{};
        typename symbolic_run<Byte>::name_table initialiser_names{};
        importer::fault<onnx_problem> first_fault{};
        importer::operator_list missing{};

        [[nodiscard]] constexpr importer::fault<onnx_problem> found() const { return first_fault; }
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
        walk.first_fault = walk.file.found;
        if (walk.file.failed()) walk.pass = finished;
        return walk;
    }

    [[nodiscard]] constexpr bool done(const state& walk) const { return walk.pass == finished; }

    /// One field may cost a whole budget, so only half is spent before it.
    constexpr void advance(state& walk, steps budget) const {
        for (steps spent = 0; spent <= budget / 2 && !done(walk); spent += walk.file.effort + 20) {
            walk.file.effort = 0;
            walk.file.found = {{walk.rest.begin, 0, {}, {}}, onnx_problem::none};
            const int findings = walk.mixes_examples + walk.takes_image;
            bool goes_on = false;
            if (field each{}; walk.pass == ending) {
                finish(walk);
                walk.pass = finished;
            } else if (walk.file.take(walk.rest, each) &&
                       walk.file.require(++walk.field_count <= 4 * value_limit, onnx_problem::too_large)) {
                visit(walk, each);
                goes_on = walk.pass == nodes;
            } else {
                start_pass(walk, walk.first_fault.any() ? finished : walk.pass + 1);
            }
            if (walk.mixes_examples + walk.takes_image > findings)
                start_again(walk);
            else if (walk.file.failed())
                note_fault(walk, goes_on);
        }
    }

    constexpr void name_operators(const state& walk, const importer::fault<onnx_problem>& found,
                                  onnx_status& status) const {
        if (found.problem == onnx_problem::unsupported_operator)
            walk.missing.copy_to(status.op);
        else
            importer::copy_name(files[0].first, found.op, status.op);
    }

private:
    static constexpr void start_pass(state& walk, int pass) {
        if (walk.pass == initialisers) walk.initialiser_names = walk.names;
        walk.pass = pass;
        walk.rest = walk.header.graph;
        walk.field_count = 0;
    }

    static constexpr void start_again(state& walk) {
        walk.model.inputs = walk.model.length = walk.model.input_ports.count = walk.model.output_ports.count =
            0;
        for (auto& port : walk.model.input_ports.at) port.coding = {};
        walk.names = walk.initialiser_names;
        walk.model.recurrence_count = 0;
        walk.model.signs = {};
        walk.batch = 1;
        walk.node_count = walk.results.count = 0;
        start_pass(walk, inputs);
    }

    /// The first missing operator comes before any other fault.
    static constexpr void note_fault(state& walk, bool goes_on) {
        const bool is_missing = walk.file.found.problem == onnx_problem::unsupported_operator;
        if (!walk.first_fault.any() || (is_missing && walk.missing.is_empty()))
            walk.first_fault = walk.file.found;
        if (is_missing) walk.missing.add(walk.file.bytes, walk.file.found.op);
        if (!goes_on) walk.pass = finished;
        walk.file.effort += 2'000;
    }

    static constexpr void visit(state& walk, const field& each) {
        walk.file.require(each.tag != tag(15), onnx_problem::unsupported_type); // A sparse initialiser.
        if (walk.pass == initialisers && each.tag == tag(5)) {
            const value stored = read_tensor(walk.file, each.body);
            walk.define(stored.name, stored);
        } else if (walk.pass == inputs && each.tag == tag(11)) {
            visit_input(walk, each.body);
        } else if (walk.pass == nodes && each.tag == tag(1)) {
            walk.file.found.node = ++walk.node_count;
            walk.file.require(run_node(walk, each.body, walk.first_fault.any()),
                              onnx_problem::unsupported_operator);
        } else if (walk.pass == outputs && each.tag == tag(12)) {
            const span name = walk.file.find(each.body, tag(1)).body;
            const int place = walk.find(name);
            walk.file.require(place != 0, onnx_problem::malformed, name);
            if (walk.file.require(walk.results.count < importer::port_limit, onnx_problem::too_large, name))
                walk.results.places[walk.results.count++] = place;
        }
    }

    /// Older exporters list the initialisers as inputs too.
    static constexpr void visit_input(state& walk, span message) {
        if (walk.find(walk.file.find(message, tag(1)).body) != 0) return;
        value input = read_input(walk.file, message, walk.has_open_size);
        const span name = walk.file.found.name = input.name;
        // TensorFlow names a constant by the operator that reads it.
        walk.file.require(!walk.file.ends_with(name, "/Sqrt/x:0"), onnx_problem::lost_constant);
        walk.input_shape = input.shape;
        const int batch = input.shape.count > 1 && !walk.mixes_examples ? input.shape.at[0] : 1;
        if (walk.model.inputs == 0) walk.batch = batch;

        node none{};
        context<Byte> port{walk, walk.file, {walk.file, none}};
        port.keeps_examples(batch == walk.batch);
        port.require(volume(input.shape) < huge, onnx_problem::too_large);
        input.cells = port.build.input(port.cells_of(input).shape).cells;
        if (walk.takes_image) {
            const integers order =
                input.shape.count == 3 ? integers{3, {0, 2, 1}} : integers{4, {0, 2, 3, 1}};
            const view moved = port.build.in_order(port.build.transpose(port.cells_of(input), order));
            input = port.result(input, port.build.transpose(moved, importer::inverse(order)));
        }
        if (port.require(walk.file.spend(builder_cost))) walk.define(name, input);
    }

    /// A side file with bytes to spare belongs to another export, and would give wrong weights without a
    /// sign.
    static constexpr void finish(state& walk) {
        model_file<Byte>& file = walk.file;
        node none{};
        context<Byte> ports{walk, file, {file, none}};
        ports.require(walk.model.inputs > 0, onnx_problem::malformed);
        const int width = join_outputs(ports, walk.results);
        file.require(file.side_used == 0 || file.side_used == file.side_size, onnx_problem::wrong_side_file,
                     file.side_name);
        if (file.failed() || walk.labels.message.end == 0) return;
        walk.model.labels = read_labels(file, walk.labels, width);
        walk.model.labels_byte = walk.labels.message.begin;
    }
};

} // namespace foregone::onnx
