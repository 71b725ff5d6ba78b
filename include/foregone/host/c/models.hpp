#pragma once

/// Each kind of model, as the C function `name(x, y, room)`.

#include <foregone/anomaly/detector.hpp>
#include <foregone/host/c/codings.hpp>
#include <foregone/host/c/detectors.hpp>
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

    template <detector_model Model>
    void add(const Model& model, const char* function) const {
        add(model.autoencoder, "reconstruct");
        const string body = verdict(file, model.autoencoder, model.error);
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
};

} // namespace foregone::host::c99
