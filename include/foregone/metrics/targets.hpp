#pragma once

/// What a model's outputs should be for a row of data, and whether it can take that row at all.

#include <foregone/data/dataset.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/front.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/model/output_layer.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

template <class Model>
concept ends_in_softmax = float_network<Model> && cross_entropy::suits<output_activation<Model>>;

template <class Model>
concept ends_in_sigmoid = float_network<Model> && log_loss::suits<output_activation<Model>>;

/// Whether a model's outputs stand for the data's classes or for its target numbers. A column of whole
/// numbers can be either, and the model decides.
template <std::size_t Outputs>
struct target_encoding {
    static constexpr std::size_t class_count = classes_for(Outputs);

    training_status status;
    bool classifies = false;
    std::size_t class_of[class_count]{}; ///< the model's class for each of the data's labels

    /// One-hot for a class, or 0 and 1 if two classes share one output.
    template <class T, class S, std::size_t Inputs, std::size_t Targets>
    constexpr void write(const example<S, Inputs, Targets>& row, vector<T, Outputs>& wanted) const {
        if constexpr (Targets == Outputs) // Otherwise only classes can fit.
            if (!classifies) {
                for (std::size_t u = 0; u < Outputs; ++u)
                    wanted.cells[u] = static_cast<T>(row.targets.cells[u]);
                return;
            }
        if constexpr (Outputs == 1) {
            wanted.cells[0] = static_cast<T>(class_of[row.label]);
        } else {
            wanted = {};
            wanted.cells[class_of[row.label]] = 1;
        }
    }
};

/// Matches the classes `found` in some data to those that a model is `known` to have, by name.
template <std::size_t Outputs>
constexpr target_encoding<Outputs> match_classes(const auto& known, const auto& found) {
    target_encoding<Outputs> encoding{{}, true};
    if constexpr (spelled_classes<decltype(found)>)
        for (std::size_t label = 0; label < found.size(); ++label) {
            const std::size_t number = known.find(found[label]);
            if (number == known.size())
                return {{.problem = training_problem::unknown_class, .column = label + 1}};
            // Names that differ only in letter case all match, so the data may have more than the model.
            if (label == encoding.class_count) return {{training_problem::outputs_do_not_fit}};
            encoding.class_of[label] = number;
        }
    if (found.size() == 0) encoding.status.problem = training_problem::outputs_do_not_fit;
    return encoding;
}

/// Whether there are rows, and their inputs are those of a model with these `names`.
template <class Model, data_source Data>
constexpr training_status check_inputs(model_names names, const Data& data) {
    if (data.size() == 0) return {training_problem::no_rows};
    if (!names.inputs.agree_with(column_names_of(data).inputs))
        return {training_problem::other_input_columns};
    if (!has_rate_of<Model>(data)) return {training_problem::other_sample_rate};
    if (has_categories(data, categories_of<Model>)) return {};
    const auto text = categorical_inputs_of(data);
    for (std::size_t i = 0; i < Data::inputs; ++i)
        if (text.has(i) && categories_at<Model>(i) == 0)
            return {.problem = training_problem::needs_one_hot, .column = i + 1};
    return {training_problem::other_categories};
}

/// How to read the targets of `data` for a `Model` with these `names` and `classes`, or why the two do not
/// belong together. Classes are matched one by one where the model has their text, and else as a whole.
template <class Model, data_source Data>
constexpr target_encoding<Model::outputs> encode_targets(model_names names, const auto& classes,
                                                         const Data& data) {
    using result_type = target_encoding<Model::outputs>;
    const model_names columns = column_names_of(data);
    const std::size_t count = data.classes.size();
    if (const training_status status = check_inputs<Model>(names, data); !status) return {status};

    const bool by_name = count > 0 && names.outputs.are_classes();
    if (by_name && fingerprint_of(classes) == names.outputs)
        return match_classes<Model::outputs>(classes, data.classes);
    if (by_name && fingerprint_of(data.classes) != names.outputs) return {{training_problem::other_classes}};

    const bool classifies = by_name || (count > 0 && (data.classes.named || Model::outputs != Data::targets ||
                                                      (ends_in_sigmoid<Model> && count == 2)));
    const bool fits = classifies ? count == result_type::class_count : Model::outputs == Data::targets;
    if (!fits || (ends_in_softmax<Model> && Model::outputs == 1))
        return {{training_problem::outputs_do_not_fit}};
    if (!names.outputs.are_classes() && !names.outputs.agree_with(columns.outputs))
        return {{training_problem::other_target_columns}};

    result_type result{{}, classifies};
    if (classifies)
        for (std::size_t label = 0; label < count; ++label) result.class_of[label] = label;
    return result;
}

/// The names that a model learns from the data that it is trained on.
template <std::size_t Outputs, data_source Data>
constexpr model_names names_in(const Data& data, const target_encoding<Outputs>& encoding) {
    const model_names columns = column_names_of(data);
    return {columns.inputs, encoding.classifies ? fingerprint_of(data.classes) : columns.outputs};
}

/// The first column of a row that is not within the limits, counted from 1, or 0.
template <class S, std::size_t Width>
constexpr std::size_t first_outside(const vector<S, Width> row, S low, S high) {
    for (std::size_t c = 0; c < Width; ++c)
        if (!math::is_finite(row.cells[c]) || row.cells[c] < low || row.cells[c] > high) return c + 1;
    return 0;
}

/// Checks that a row can be rounded to `T` and worked with, and that it has the categories of a `Model`, and
/// one of the `classes`, if any.
template <class T, class Model, class S, std::size_t Inputs, std::size_t Targets>
constexpr training_status check_row(const example<S, Inputs, Targets>& row, std::size_t index,
                                    std::size_t classes) {
    // Two values must have a difference in a float, and squares of doubles must add up over any number of
    // rows.
    constexpr S limit = sizeof(T) == 4 || sizeof(S) == 4 ? S(1e37F) : static_cast<S>(1e140L);
    if (const std::size_t column = first_outside(row.inputs, -limit, limit))
        return {training_problem::input_out_of_range, index + 1, column};
    if constexpr (takes_categories<Model>)
        if (const std::size_t column = unknown_category_in<Model>(+row.inputs.cells))
            return {training_problem::unknown_category, index + 1, column};
    if (const std::size_t column = first_outside(row.targets, -limit, limit))
        return {training_problem::target_out_of_range, index + 1, column};
    if (classes > 0 && row.label >= classes) return {training_problem::target_out_of_range, index + 1, 1};
    return {};
}

/// A body's `status`, with the column of the data in place of that of the front's outputs.
template <class Model, data_source Data>
constexpr training_status in_terms_of(const Data& data, training_status status) {
    if constexpr (has_front<Model> && !takes_categories<Model>)
        if (status.problem == training_problem::input_out_of_range)
            status.column =
                status.in_validation
                    ? 0
                    : check_row<typename front_of<Model>::scalar, Model>(data.rows[status.row - 1], 0, 0)
                          .column;
    return status;
}

} // namespace foregone
