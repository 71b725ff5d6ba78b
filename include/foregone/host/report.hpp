#pragma once

/// One HTML page about a model. This header measures it; those of report/ draw what was measured, and all but
/// layers.hpp know nothing of its type.

#include <foregone/host/dataset.hpp>
#include <foregone/host/files.hpp>
#include <foregone/host/report/confusion.hpp>
#include <foregone/host/report/layers.hpp>
#include <foregone/host/report/losses.hpp>
#include <foregone/host/report/page.hpp>
#include <foregone/host/report/residuals.hpp>
#include <foregone/host/train.hpp>
#include <foregone/metrics/metrics.hpp>
#include <foregone/quantize/error.hpp>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace foregone::host {

namespace detail {

struct named_score {
    const char* name;
    std::string value;
};

struct measurements {
    std::vector<named_score> scores;
    model_costs costs;
};

template <class Model>
measurements measure(const Model& model, const auto& data, bool classifies) {
    const auto errors = score<error_accumulator<Model>>(model, data);
    if (!errors) fail_on(data, errors);
    if (classifies)
        return {{{"accuracy", percent(accuracy(model, data))},
                 {"balanced accuracy", percent(balanced_accuracy(model, data))}},
                costs_of<Model>()};
    return {{{"R²", rounded(errors.sums.r_squared(), 4)},
             {"RMSE", rounded(errors.sums.rmse(), 4)},
             {"largest error", rounded(errors.sums.largest_error(), 4)}},
            costs_of<Model>()};
}

/// Classes have the model's names or, failing those, the data's.
template <class Model>
confusion_counts count_classes(const Model& model, const auto& data,
                               const target_encoding<Model::outputs>& encoding) {
    confusion_counts found;
    for (std::size_t c = 0; c < encoding.class_count; ++c) found.names.push_back(std::to_string(c));
    if constexpr (spelled_classes<decltype(data.classes)>)
        for (std::size_t label = 0; encoding.classifies && label < data.classes.size(); ++label)
            found.names[encoding.class_of[label]] = data.classes[label];
    if constexpr (spelled_classes<classes_type<Model>>)
        for (std::size_t c = 0; c < model.classes.size(); ++c) found.names[c] = model.classes[c];

    const std::unique_ptr<const decltype(confusion(model, data))> counts(new auto(confusion(model, data)));
    for (const auto& row : counts->rows)
        found.counts.insert(found.counts.end(), row.cells, row.cells + encoding.class_count);
    return found;
}

template <class Model>
std::vector<output_residuals> sample_residuals(const Model& model, const auto& data,
                                               const target_encoding<Model::outputs>& encoding) {
    constexpr std::size_t most_rows = 2000;
    std::vector<output_residuals> outputs(Model::outputs);
    for (std::size_t u = 0; u < Model::outputs; ++u) outputs[u].name = target_name(data, u);
    for (const std::size_t row : sample_of(data.size(), most_rows)) {
        const auto a = model(data.rows[row].inputs);
        vector<double, Model::outputs> y;
        encoding.write(data.rows[row], y);
        for (std::size_t u = 0; u < Model::outputs; ++u)
            outputs[u].points.push_back({static_cast<double>(a[u]), y[u] - static_cast<double>(a[u])});
    }
    return outputs;
}

inline html int8_section(const measurements& exact, const measurements& int8, const deviation& apart,
                         bool classifies) {
    const auto row = [](const html& name, const html& left, const html& right) {
        return markup("<tr><td class=name>{}{}{}\n", {name, left, right});
    };
    const auto bars = [&](const char* name, std::size_t left, std::size_t right) {
        return row(name, bar_cell(left, left, std::max(left, right)),
                   bar_cell(right, right, std::max(left, right)));
    };
    html rows = markup("<tr><th><th>float<th>int8\n");
    for (std::size_t i = 0; i < exact.scores.size(); ++i)
        rows += row(exact.scores[i].name, markup("<td>{}", {exact.scores[i].value}),
                    markup("<td>{}", {int8.scores[i].value}));
    rows += bars("flash, bytes", exact.costs.flash, int8.costs.flash);
    rows += bars("RAM, bytes", exact.costs.ram, int8.costs.ram);

    std::string note = "Outputs differ by " + rounded(apart.rms) + " RMS, and at most by " +
                       rounded(apart.largest) + " (" + percent(apart.share_of_range) +
                       " of an output's range).";
    if (classifies) note += " The class differs in " + percent(apart.changed_classes) + " of the rows.";
    return section("Int8 against float", note, table("figures", rows));
}

inline html tiles_of(const measurements& found) {
    html tiles;
    for (std::size_t i = 0; i < 2; ++i) tiles += tile(found.scores[i].value, found.scores[i].name);
    tiles += tile(found.costs.flash, "bytes of flash");
    tiles += tile(found.costs.ram, "bytes of RAM");
    return tiles += tile(found.costs.work, "multiply-accumulates");
}

template <class Model, data_source Data, class... Quantized>
void report(const file_name& path, const Model& model, const Data& data, const Quantized&... quantized) {
    constexpr bool may_classify = Model::outputs <= most_classes;
    const auto encoding = encode_targets<Model>(names_of(model), classes_of(model), data);
    const bool classifies = may_classify && (encoding.classifies || ends_in_softmax<Model>);
    const measurements exact = measure(model, data, classifies);

    std::string summary = counted(Model::inputs, "input") + ", " + counted(Model::outputs, "output");
    if constexpr (float_network<Model>) summary += " and " + counted(Model::parameter_count, "parameter");
    summary += ". ";
    html sections;
    if constexpr (requires { model.record.epochs; }) {
        const training_record& record = model.record;
        summary += "Trained on " + counted(record.rows, "row") +
                   (record.epochs.empty() ? "" : " for " + counted(record.epochs.size(), "epoch")) + ". ";
        sections += loss_section(record.epochs);
    }
    summary += "Scored on " + counted(data.size(), "row") + '.';

    if (!classifies)
        sections += residual_section(sample_residuals(model, data, encoding), data.size());
    else if constexpr (may_classify)
        sections += confusion_section(count_classes(model, data, encoding));
    ((sections += int8_section(exact, measure(quantized, data, classifies),
                               quantization_error(model, quantized, data), classifies)),
     ...);
    sections += section("Layers",
                        "Flash is for the weights, without code. RAM is for the signals between layers that "
                        "are in use, without the call's own stack frame.",
                        layer_table(exact.costs));
    ((sections +=
      section("Layers in int8", "The whole model's RAM includes the codes of its inputs and outputs.",
              layer_table(costs_of<Quantized>()))),
     ...);
    write_file(
        page(std::filesystem::path(path.c_str()).stem().string(), summary, tiles_of(exact), sections).code(),
        path);
}

} // namespace detail

/// Writes the report of a model, scored on `data`. It has loss curves if `host::train` made the model.
template <class Model, data_source Data>
    requires float_network<Model> || quantized_model<Model>
void write_report(const Model& model, const Data& data, const file_name& path) {
    detail::report(path, model, data);
}

/// The same, with its int8 form beside it.
template <float_network Model, quantized_model Quantized, data_source Data>
void write_report(const Model& model, const Quantized& quantized, const Data& data, const file_name& path) {
    detail::report(path, model, data, quantized);
}

} // namespace foregone::host
