#pragma once

/// Importing by an ordinary function, into a model whose type is known.
///
/// 1. Check that the plan has the model's layers and classes.
/// 2. Read every parameter and keep none, so that a bad weight in the last layer does not leave the first
///    overwritten.
/// 3. Read them again, into the model.

#include <foregone/io/import/grouping.hpp>
#include <foregone/io/import/int8/run_time.hpp>
#include <foregone/io/import/matching.hpp>
#include <foregone/io/import/parameters.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/recurrent_parameters.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/mistakes.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/for_each.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::importer {

/// The first planned layer that differs from the graph's, or that the graph lacks.
template <class Input, class... Nodes>
constexpr plan_fault first_difference(graph<Input, Nodes...>, const layer_list& list) {
    constexpr bool (*fits[])(const layer_list&, const planned_layer&) = {matches<Nodes>...};
    constexpr int depth{sizeof...(Nodes)};
    int same = 0;
    while (same < depth && same < list.depth && fits[same](list, list.layers[same])) ++same;
    if (same == depth && same == list.depth) return {};
    return {list.layers[same < list.depth ? same : same - 1].where, plan_problem::different_network};
}

enum class pass { check, keep };

template <class Stored, class Byte, class Layer>
constexpr void read_layer(const file_pair<Byte>& files, const layer_list& list, const planned_layer& wanted,
                          Layer& layer, pass purpose, plan_fault& found) {
    const layer_reader<Layer, Stored, Byte, const Byte*> reader{files, list, wanted,
                                                                files[weights_of(list, wanted).file].first};
    const auto folded = run_whole(reader);
    found = first_of({found, folded.found});
    typename decltype(reader)::row_type row{};
    for (int r = 0; r < reader.rows; ++r) {
        reader.read_row(folded, r, row, found);
        if (purpose == pass::keep) layer.parameters.rows[r] = row;
    }
}

template <class Byte>
constexpr plan_fault read_layers(const file_pair<Byte>& files, const layer_list& list, auto& layers,
                                 pass purpose) {
    plan_fault found{};
    int index = 0;
    boost::hana::for_each(layers, [&]<class Layer>(Layer& layer) {
        const planned_layer& wanted = list.layers[index++];
        if constexpr (has_parameters<Layer>) {
            if (weights_of(list, wanted).type == encoding::float64)
                read_layer<double>(files, list, wanted, layer, purpose, found);
            else
                read_layer<float>(files, list, wanted, layer, purpose, found);
        }
    });
    return found;
}

template <float_network Model, class Byte>
constexpr plan_fault fill_parameters(Model& model, const plan& wanted, const layer_list& list,
                                     const file_pair<Byte>& files) {
    if (wanted.in_int8) return {list.layers[0].where, plan_problem::different_network};
    plan_fault found = first_difference(typename Model::graph{}, list);
    for (const pass purpose : {pass::check, pass::keep})
        if (!found.any()) found = read_layers(files, list, model.layers, purpose);
    return found;
}

template <class Model>
concept fillable = float_network<Model> || imported_int8<Model>;

template <fillable Model, class Byte>
constexpr plan_fault fill(Model& model, const plan& wanted, const file_pair<Byte>& files) {
    auto storage = kernels::make_local([&] { return group(wanted); });
    const layer_list& list = storage;
    const model_names names{{}, fingerprint_of(wanted.labels)};
    if (list.found.any()) return list.found;
    if (!names_of(model).agree_with(names))
        return {{wanted.labels_byte, 0, {}, {}}, plan_problem::other_classes};
    const plan_fault found = fill_parameters(model, wanted, list, files);
    if (!found.any()) learn_names(model, names, wanted.labels);
    return found;
}

/// Fills a model from the files of a front end. If that fails, the model is left as it was.
template <fillable Model, front_end Reader, class Problem = typename Reader::problem_type>
constexpr import_status<Problem> import_into(Model& model, const Reader& reader) {
    auto storage = kernels::make_local([&] { return run_whole(reader); });
    const decltype(reader.start())& read = storage;
    plan_fault found{};
    if constexpr (std::is_const_v<Model>)
        refuse(error<constant_model<Model>>);
    else if (!read.found().any())
        found = fill(model, read.model, reader.files);
    return status_of(reader, read, found);
}

} // namespace foregone::importer
