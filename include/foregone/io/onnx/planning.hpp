#pragma once

/// From a file to its plan: a job that walks the graph, a field at a time.

#include <foregone/io/onnx/chain.hpp>
#include <foregone/io/onnx/context.hpp>
#include <foregone/io/onnx/graph.hpp>
#include <foregone/io/onnx/operators.hpp>
#include <foregone/io/onnx/protobuf.hpp>
#include <foregone/io/onnx/status.hpp>
#include <foregone/io/onnx/tensor.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/slicing.hpp>

#include <cstdint>

namespace foregone::onnx {

template <class Byte>
struct planning {
    byte_view<Byte> main;
    byte_view<Byte> side{};

    /// A graph's fields may come in any order, so it is walked once for each kind.
    enum passes { initialisers, inputs, nodes, outputs, layers, finished };

    struct state : trace<Byte> {
        int pass{};
        span rest{};
        int node_count{};
        int field_count{};
        bool has_scores{};
    };

    [[nodiscard]] constexpr state start() const {
        const bool fits = main.size <= byte_limit && side.size <= byte_limit - main.size;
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
            walk.file.found = {onnx_problem::none, walk.rest.begin, 0, {}, {}};
            if (field each{}; walk.pass == layers) {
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
        walk.file.require(walk.width == 0, onnx_problem::branch, input.name);
        walk.batch = input.shape.count > 1 ? input.shape.at[0] : 1;
        walk.model.inputs = walk.width = volume(input.shape, input.shape.count > 1 ? 1 : 0);
        walk.file.require(walk.width <= width_limit && walk.batch <= INT32_MAX / width_limit,
                          onnx_problem::too_large, input.name);
        walk.define(input.name, input);
    }

    static constexpr void visit_output(state& walk, span name) {
        const value output = walk.find(name);
        if (output.kind == value::label) return;
        walk.file.require(output.kind != value::absent, onnx_problem::malformed, name);
        walk.file.require(output.kind == value::signal && output.stage == walk.stage, onnx_problem::branch,
                          name);
        walk.model.doubles |= output.type == float64;
        walk.has_scores = true;
    }

    /// A side file with bytes to spare belongs to another export, and would give wrong weights without a
    /// sign.
    static constexpr void finish(state& walk) {
        model_file<Byte>& file = walk.file;
        file.require(walk.has_scores, onnx_problem::no_scores);
        file.require(file.side_used == 0 || file.side_used == file.side_size, onnx_problem::wrong_side_file,
                     file.side_name);
        if (!file.failed()) grouping<model_file<Byte>>{file, walk.model}.run();
    }
};

template <class Byte, class... Side>
planning(byte_view<Byte>, Side...) -> planning<Byte>;

} // namespace foregone::onnx
