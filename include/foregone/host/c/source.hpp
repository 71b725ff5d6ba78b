#pragma once

/// The C source behind a header: the model, and the public functions around it.

#include <foregone/host/c/header.hpp>
#include <foregone/host/c/models.hpp>
#include <foregone/host/c/self_test.hpp>
#include <foregone/host/c/steps.hpp>
#include <foregone/io/c_calls.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <vector>

namespace foregone::host::c99 {

/// g++ ignores the standard pragma. Its vectoriser fuses some products whatever it is told, and on a
/// Cortex-M55 flushes subnormal numbers. Its partial redundancy elimination loads weights a turn early, and
/// runs out of registers.
inline constexpr char unfused_products[] =
    R"(/* Each product is rounded before it is added. A fused multiply-add would give other bits. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize", "no-tree-pre")
#else
#pragma STDC FP_CONTRACT OFF
#endif)";

template <class Calls, class Model = typename Calls::model_type>
class c_source {
public:
    c_source(const Model& model, const string& name) : model_(model), name_(name), file_(name + ".c") {
        model_writer<input>{file_, name}.add(model, "infer");
        memory_.workspace = fill("$1 cells[$2];", {type_name<cell>(), std::extent_v<cells>});
        define(calls::predict_in, "infer(x, y, room);");
        define(calls::predict, name + "_workspace room;\ninfer(x, y, &room);");
        define(calls::classify, classify());
        if constexpr (Calls::has_codes) add_codes();
        if constexpr (Calls::has_stream) add_stream();
        if constexpr (Calls::has_step) add_step();
        functions_ += self_test<Calls>(file_, model, name);
    }

    [[nodiscard]] generated files(const std::vector<string>& classes) const {
        string preamble =
            fill("/* The model $1, written by foregone. It needs C99 and nothing else. */\n#include \"$1.h\"",
                 {name_});
        if (std::floating_point<output>) append(preamble, "\n\n", unfused_products);
        if (std::same_as<output, double>)
            append(preamble, "\n\n", "typedef char double_has_64_bits[sizeof(double) == 8 ? 1 : -1];");
        return {header<Calls>(model_, classes, name_, memory_),
                preamble + "\n\n" + file_.with_definitions(functions_) + '\n' +
                    class_name_function(classes, name_)};
    }

private:
    using input = typename Calls::input;
    using output = typename Calls::output;
    using cells = decltype(Calls::workspace::cells);
    using cell = std::remove_extent_t<cells>;

    const Model& model_;
    string name_, functions_;
    source_file file_;
    memory_layout memory_;

    void define(const function& declared, const string& body) {
        functions_ += declared.defined(name_, body) + "\n\n";
    }

    string classify() {
        const string predicted = fill("$1_output y[$2];\n$1_predict(x, y);\n", {name_, Calls::outputs});
        if constexpr (detector_model<Model>) {
            return predicted + "return y[1] > 0;";
        } else if constexpr (integer_only_model<Model>) { // It compares the outputs before they are rounded.
            const string compare = for_decoded<typename Model::code>(
                file_, model_.output_codings, Calls::outputs, [&](const subscript& u, const string& value) {
                    return fill("const int64_t exact = $1;\nif (exact > top) top = exact, best = $2;",
                                {value, Calls::outputs == 1 ? 1 : u});
                });
            return fill(
                R"(
                $1_workspace room;
                $1_code codes[$2];
                int64_t top = $3;
                int best = 0;
                if (!find_codes(x, codes, &room)) return -1;
                $4
                return best;)",
                {name_, Calls::outputs, Calls::outputs == 1 ? literal(model_.half) : "INT64_MIN", compare});
        } else if constexpr (Calls::outputs == 1) {
            return predicted + "return is_nan(y[0]) ? -1 : y[0] > (real)0.5;";
        } else {
            return predicted + fill(R"(
                int best = 0;
                for (int u = 0; u < $1; ++u) {
                    if (is_nan(y[u])) return -1;
                    if (y[u] > y[best]) best = u;
                }
                return best;)",
                                    {Calls::outputs});
        }
    }

    void add_codes() {
        const loop i{"i", Model::network::inputs};
        define(calls::encode, "encode(x, codes);");
        define(calls::predict_codes,
               lines({name_ + "_workspace room;", nest({i}, fill("room.cells[$1] = x[$1];", {i})),
                      "run_layers(room.cells, y, room.cells);"}));
        define(calls::decode, "decode(codes, 1, y);");
    }

    /// It keeps the samples, and runs the whole model on each window.
    void add_stream() {
        memory_.stream = fill("$1_input samples[$2];\nint count, hop;", {name_, Calls::inputs});
        define(calls::stream_start, fill(R"(
            const int valid = hop > 0 && hop % $1 == 0;
            stream->count = 0;
            stream->hop = valid ? hop : $1;
            return valid;)",
                                         {Calls::hop_multiple}));
        define(calls::stream_push, fill(R"(
            const int place = stream->count++, kept = $2 - stream->hop;
            for (int c = 0; place >= 0 && c < $3; ++c) stream->samples[$3 * place + c] = sample[c];
            if (stream->count < $2) return 0;
            $1_predict(stream->samples, y);
            for (int i = 0; kept > 0 && i < $3 * kept; ++i) stream->samples[i] = stream->samples[i + $3 * stream->hop];
            stream->count = kept;
            return 1;)",
                                        {name_, Calls::live::length, Calls::live::channels}));
    }

    void add_step() {
        using graph = typename Calls::graph;
        constexpr std::size_t given = Calls::plan.frames[0], made = Calls::plan.frames[graph::depth];
        state_layout state;
        if constexpr (float_network<Model>) {
            state = add_steps<graph, cell, input>(file_, model_.layers, name_);
            define(calls::step, "step_layers(state, x, y);");
        } else {
            add_encoder(coding_site(file_, model_.input_codings, "encode_frame", cell_name<input>(), given),
                        model_.input_codings);
            add_decoder(file_, model_, "decode_frame", made);
            state = add_steps<graph, cell>(file_, model_.core.layers, name_);
            define(calls::step, fill(R"(
                int8_t frame[$2];
                $1_code codes[$3];
                const int valid = encode_frame(x, frame);
                step_layers(state, frame, codes);
                decode_frame(codes, valid, y);)",
                                     {name_, given, made}));
        }
        define(calls::reset, state.reset);
        memory_.state = state.members;
    }
};

} // namespace foregone::host::c99
