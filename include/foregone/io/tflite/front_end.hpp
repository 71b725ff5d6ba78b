#pragma once

/// From a .tflite file to its plan: a job that runs the first subgraph on symbols, an operator at a time.
///
/// 1. Make the inputs signal 0.
/// 2. Run each operator. After the first problem, only look for operators that are missing, since a user
///    needs to know of all those before anything else.
/// 3. Join the outputs.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/tflite/context.hpp>
#include <foregone/io/tflite/operator_names.hpp>
#include <foregone/io/tflite/operators.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/support/slicing.hpp>

#include <cstdint>

namespace foregone::tflite {

template <class Byte>
struct front_end {
    using problem_type = tflite_problem;
    static constexpr int operator_limit = 2048;

    importer::file_pair<Byte> files;

    struct state : symbolic_run<Byte> {
        int next{}; ///< operator
        bool finished{};
        importer::fault<tflite_problem> first_fault{};
        importer::operator_list missing{};

        [[nodiscard]] constexpr importer::fault<tflite_problem> found() const { return first_fault; }
    };

    [[nodiscard]] constexpr state start() const {
        const bool fits = files[0].size <= importer::byte_limit;
        state walk{};
        model_file<Byte>& file = walk.file;
        file.bytes = files[0].first;
        file.size = fits ? static_cast<int>(files[0].size) : 0;
        file.require(fits, tflite_problem::too_large);
        file.require(!has_text(0, "version https://git-lfs"), tflite_problem::git_lfs_pointer);
        file.require(has_text(4, "TFL3"), tflite_problem::not_tflite);
        file.read_header();
        file.require(file.operators.count <= operator_limit, tflite_problem::too_large);
        walk.finished = file.failed();
        visit_inputs(walk);
        walk.first_fault = file.found;
        return walk;
    }

    [[nodiscard]] static constexpr bool done(const state& walk) { return walk.finished; }

    constexpr void advance(state& walk, steps budget) const {
        for (; budget > 0 && !walk.finished; budget -= 20'000 + 60 * steps{walk.made_count}) {
            walk.file.found = {};
            walk.finished = walk.next == walk.file.operators.count;
            if (!walk.finished)
                budget -= visit_operator(walk, walk.next++);
            else if (!walk.first_fault.any())
                visit_outputs(walk);
            if (!walk.first_fault.any()) walk.first_fault = walk.file.found;
        }
    }

    /// A file has numbers for its operators, so a `location` points into `operator_names` instead.
    static constexpr void name_operators(const state& walk, const importer::fault<tflite_problem>& found,
                                         tflite_status& status) {
        if (found.problem == tflite_problem::unsupported_operator)
            walk.missing.copy_to(status.op);
        else
            importer::copy_name(operator_names, found.op, status.op);
    }

private:
    [[nodiscard]] constexpr bool has_text(std::size_t at, const char* text) const {
        for (; *text != 0; ++at, ++text)
            if (at >= files[0].size || static_cast<char>(files[0].first[at]) != *text) return false;
        return true;
    }

    /// The graph's inputs or outputs, as those of an operator.
    static constexpr context<Byte> ports_of(state& walk, vector_at ports) {
        if (!walk.file.require(ports.count <= importer::port_limit, tflite_problem::too_large)) ports = {};
        return {{{}, ports, ports, {}}, walk, walk.file, {walk.model, {}}};
    }

    static constexpr void visit_inputs(state& walk) {
        context<Byte> node = ports_of(walk, walk.file.inputs);
        view added[importer::port_limit]{};
        for (int k = 0; k < node.inputs.count; ++k) added[k] = node.build.input(node.input(k).shape);
        for (int k = 0; k < node.inputs.count; ++k) node.give(added[k], k);
        node.finish();
    }

    /// An index beside its own scores is left out.
    static constexpr void visit_outputs(state& walk) {
        context<Byte> node = ports_of(walk, walk.file.outputs);
        for (int k = 0; k < node.inputs.count; ++k) {
            const computed y = node.operand(k, computed::index);
            bool repeats = false;
            for (int other = 0; other < node.inputs.count && y.kind == computed::index; ++other) {
                const computed* beside = walk.find(node.input_index(other));
                repeats |= beside && beside->kind == computed::signal &&
                           beside->value.signal == y.value.signal &&
                           volume(beside->value.shape) == volume(y.value.shape);
            }
            if (!repeats) node.build.output(y.value);
        }
        node.finish();
    }

    /// Gives what its inputs and outputs beyond the first few have cost.
    static constexpr steps visit_operator(state& walk, int index) {
        model_file<Byte>& file = walk.file;
        const table_at own = file.table(file.operators, index);
        const table_at code = file.table(
            file.operator_codes, file.template field<std::uint32_t>(own, operator_field::opcode_index));
        const int builtin = detail::larger<int>(
            file.template field<std::int8_t>(code, operator_code_field::deprecated_builtin_code),
            file.template field<std::int32_t>(code, operator_code_field::builtin_code));
        const importer::span name = name_of(builtin),
                             custom = file.text(code, operator_code_field::custom_code);
        context<Byte> node{{name, file.vector(own, operator_field::inputs),
                            file.vector(own, operator_field::outputs),
                            file.table(own, operator_field::builtin_options)},
                           walk,
                           file,
                           {walk.model, {}}};
        const tensor_info output = node.outputs.count > 0 ? node.output() : tensor_info{};
        if (file.failed()) return 0;
        static_cast<importer::location&>(file.found) =
            node.build.where = {own.byte, index + 1, name, output.name};

        // Sizes come from other sizes and from constants, unless they are an index of the data.
        const tensor_info first = node.input(0);
        const bool gives_sizes =
            output.holds_sizes() && !is_named(name, "WHILE") && !is_named(name, "CUSTOM") &&
            (is_named(name, "SHAPE") || (first.holds_sizes() && !walk.find(first.index)));
        // After a problem, a file that has failed makes any operator do nothing.
        file.require(!walk.first_fault.any());
        if (!gives_sizes && !run_operator(node)) {
            if (walk.missing.is_empty())
                walk.first_fault = {node.build.where, tflite_problem::unsupported_operator};
            if (custom.end > custom.begin)
                walk.missing.add(file.bytes, custom);
            else if (name.end > 0)
                walk.missing.add(operator_names, name);
            else
                walk.missing.add("STABLEHLO", {0, 9});
        }
        node.finish();
        return 3000 * steps{detail::smaller(node.inputs.count, 64) + detail::smaller(node.outputs.count, 64)};
    }
};

} // namespace foregone::tflite
