#pragma once

/// Each kind of model, as the C function `name(x, y, room)`.

#include <foregone/anomaly/detector.hpp>
#include <foregone/host/c/codings.hpp>
#include <foregone/host/c/graph.hpp>
#include <foregone/model/front.hpp>
#include <foregone/stream/cutting.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::host::c99 {

/// A source file for the model called `name`, whose inputs are `Input`s.
template <class Input>
struct model_writer {
    source_file& file;
    string name;

    [[nodiscard]] string head(const char* result, const char* function, const string& output) const {
        return fill("static $1 $2(const $3* x, $4* y, $5_workspace* room)",
                    {result, function, cell_name<Input>(), output, name});
    }

    template <float_network Model>
    void add(const Model& model, const char* function) const {
        add_activations<typename Model::scalar>(file);
        add_graph<typename Model::graph, typename Model::scalar, Input>(file, model.layers, "run_layers", 1);
        file.add(block(head("void", function, "real"), "run_layers(x, y, room->cells);"));
    }

    /// It also adds `encode`, `decode` and `find_codes`.
    template <foregone::detail::around_core Model>
    void add(const Model& model, const char* function) const {
        const string code = type_name<typename Model::code>();
        if constexpr (quantized_model<Model>) add_activations<typename Model::scalar>(file);
        add_encoding(model);
        add_graph<typename Model::network::graph, std::int8_t>(file, model.core.layers, "run_layers",
                                                               front_depth<Model> + 1);
        add_decoder(file, model, "decode", Model::outputs);
        file.add(block(head("int", "find_codes", code),
                       "const int valid = encode(x, room->cells);\nrun_layers(room->cells, y, "
                       "room->cells);\nreturn valid;"));
        file.add(block(
            head("void", function, cell_name<typename Model::input_type>()),
            fill("$1 codes[$2];\nconst int valid = find_codes(x, codes, room);\ndecode(codes, valid, y);",
                 {code, Model::outputs})));
    }

    /// The score and then the verdict, as anomaly/reconstruction_error.hpp finds them.
    template <detector_model Model>
    void add(const Model& model, const char* function) const {
        add(model.autoencoder, "reconstruct");
        const string body = judge(model.autoencoder, model.error);
        file.add(block(head("void", function, cell_name<typename Model::input_type>()), body));
    }

private:
    template <class Model>
    void add_encoding(const Model& model) const {
        using front = front_of<Model>;
        using cell = typename Model::input_type;
        constexpr std::size_t count = Model::network::inputs;
        constexpr bool has_features = has_front<Model> && !only_reorders<Model>;
        site at = coding_site(file, model.input_codings, has_features ? "encode_features" : "encode",
                              has_features ? cell_name<cell>() : cell_name<Input>(), count);
        if constexpr (only_reorders<Model>) {
            at.sizes = detail::sizes_of<typename first_of_front<Model>::output_shape>();
            at.source = first_of_front<Model>::source;
        }
        add_encoder(at, model.input_codings);
        if constexpr (has_features) {
            const site first{file, "front", cell_name<Input>(), {count}};
            string code;
            if constexpr (quantized_model<Model>) {
                add_graph<typename front::graph, cell, Input>(file, front{}.layers, "run_front", 1);
                code = fill("real arena[$1];\nrun_front(x, y, arena);",
                            {executor<typename front::graph>::scratch_extent});
            } else if constexpr (takes_categories<Model>) {
                code = indicators<first_of_front<Model>>(first, "0", "\nvalid &= known;");
            } else {
                code = features_in<cell>(first, first_of_front<Model>{});
            }
            file.add(fill(R"(
        static int encode(const $1* x, int8_t* codes) {
            $2 features[$3], *y = features;
            int valid = 1;
            $4
            return encode_features(features, codes) && valid;
        })",
                          {first.input, at.input, count, code}));
        }
    }

    template <class T, std::size_t Columns>
    [[nodiscard]] string judge(const auto& /*autoencoder*/,
                               const reconstruction_error<T, Columns>& error) const {
        const loop c{"c", Columns};
        const table spreads =
            file.constants("spreads", Columns, [&](std::size_t k) { return error.spreads[k]; });
        return fill(R"(
        real rebuilt[$1], sum = 0;
        reconstruct(x, rebuilt, room);
        for (int c = 0; c < $1; ++c) {
            const real miss = magnitude((real)x[c] - rebuilt[c]), spread = $2;
            const real off = miss / $3 >= spread ? $3 : miss / spread;
            sum += off * off;
        }
        y[0] = sum / $1;
        y[1] = y[0] <= $4 ? 0 : 1;)",
                    {Columns, spreads[c], most_spreads, error.threshold});
    }

    template <class Autoencoder, std::size_t Columns>
    [[nodiscard]] string judge(const Autoencoder& autoencoder,
                               const integer_reconstruction_error<Columns>& error) const {
        using code = typename Autoencoder::code;
        file.add(R"(static uint64_t amplified(uint64_t x, int shift, uint32_t most, uint32_t gain) {
    return (uint32_t)(((x >> shift % 64 < most ? x >> shift % 64 : most) * gain + (UINT32_C(1) << 30)) >> 31);
})");
        const site at{file, "error", "", {}, 0, 1, Columns};
        const string squares = for_decoded<code>(
            file, autoencoder.output_codings, Columns, [&](const subscript& c, const string& rebuilt) {
                const coding_fields<decltype(error.gains)> field{at, error.gains, c};
                return fill(R"(
        const uint64_t miss = ((uint64_t)x[$1] << 30) - (uint64_t)$2;
        const uint64_t off = amplified(miss >> 63 ? 0 - miss : miss, $3, $4, $5);
        sum += off * off;)",
                            {c, rebuilt, field("shifts", &saturating_gain::shift),
                             field("limits", &saturating_gain::most),
                             field("gains", &saturating_gain::gain)});
            });
        return fill("$1 codes[$2];\nuint64_t sum = 0;\nfind_codes(x, codes, room);\n$3\ny[0] = "
                    "(int32_t)amplified(sum, $4, $5, $6);\ny[1] = (int64_t)sum > $7;",
                    {type_name<code>(), Columns, squares, error.to_score.shift, error.to_score.most,
                     error.to_score.gain, error.threshold});
    }
};

} // namespace foregone::host::c99
