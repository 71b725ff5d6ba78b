#pragma once

/// The order of a model's numbers in a file. It is written once, as a walk through *rows*, and saving,
/// checking and loading are visitors of that walk. The walk reads and sets int8 weights through their
/// accessors, so the file does not depend on the layout that a target's kernels want.

#include <foregone/io/weights/kinds.hpp>
#include <foregone/io/weights/words.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/layer.hpp>

#include <boost/hana/for_each.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::weights_format {

/// Calls `visit(numbers, count, position)` for each row whose position, the words before it, is in
/// [first, last). A pointer lets all layers share one copy of the visitor's code.
template <class Visitor>
struct row_walk {
    std::size_t first, last;
    const Visitor& visit;
    std::size_t position = 0;

    [[nodiscard]] constexpr bool wants_next() const { return position >= first && position < last; }

    template <class Number>
    constexpr void row(Number* numbers, std::size_t count) {
        if (wants_next()) visit(numbers, count, position);
        position += words_for<Number>(count);
    }

    constexpr void rows_of_one(auto&... numbers) { (row(&numbers, 1), ...); }

    /// What an int8 layer's terms need, and then a row of weights for each filter.
    template <class Layer>
    constexpr void weights(Layer& layer) {
        auto& own = layer.weights;
        if constexpr (requires { own.pad_codes; }) row(+own.pad_codes, sizeof own.pad_codes);
        if constexpr (requires { own.zero_codes; })
            for (auto& pair : own.zero_codes) row(+pair, 2);
        if constexpr (requires { own.limits; })
            for (auto& limits : own.limits) row(+limits, 2 * Layer::terms);
        if constexpr (requires { own.epsilon; }) rows_of_one(own.epsilon);

        constexpr bool loading = !std::is_const_v<Layer>;
        for (std::size_t filter = 0; filter < Layer::filters; ++filter) {
            if (!wants_next()) {
                position += words_for<std::int8_t>(Layer::terms);
                continue;
            }
            std::int8_t codes[Layer::terms];
            if constexpr (!loading)
                for (std::size_t k = 0; k < Layer::terms; ++k)
                    codes[k] = static_cast<std::int8_t>(layer.weight(k, filter));
            row(+codes, Layer::terms);
            if constexpr (loading) own.set(filter, codes);
        }
    }
};

template <class Layer>
constexpr void walk_layer([[maybe_unused]] Layer& layer, [[maybe_unused]] auto& walk) {
    if constexpr (has_parameters<Layer>) {
        for (auto& row : layer.parameters.rows) walk.row(+row.cells, row.size());
    } else if constexpr (requires { typename Layer::operation; }) {
        Layer::visit(layer, walk);
    } else if constexpr (has_form<Layer, forms::recurrent>) {
        const auto walk_sums = [&](auto& sums) {
            walk.row(+sums.biases, sums.filters);
            walk.row(+sums.multipliers, sums.filters);
            walk.row(+sums.shifts, sums.filters);
            walk.weights(sums);
        };
        walk_sums(layer.of_input);
        walk_sums(layer.of_state);
        walk.row(+layer.centres, Layer::units);
        walk.row(+layer.gains, Layer::units);
    } else if constexpr (requires { layer.multipliers; }) {
        walk.row(+layer.biases, Layer::filters);
        walk.row(+layer.multipliers, Layer::filters);
        auto& activation = layer.activation;
        if constexpr (requires { activation.codes; }) walk.row(+activation.codes, sizeof activation.codes);
        if constexpr (requires { activation.input_shift; }) walk.rows_of_one(activation.input_shift);
        if constexpr (requires { activation.output_shift; }) walk.rows_of_one(activation.output_shift);
        walk.weights(layer);
    }
}

/// What lies around the `core` of an int8 model.
template <class Model>
constexpr void walk_codings(Model& model, auto& walk) {
    const auto walk_coding = [&](auto& coding) {
        if constexpr (requires { coding.zero_point; })
            walk.rows_of_one(coding.scale, coding.zero_point, coding.end);
        else if constexpr (requires { coding.high; })
            walk.rows_of_one(coding.low, coding.high, coding.gain);
        else if constexpr (requires { coding.span; })
            walk.rows_of_one(coding.low, coding.gain, coding.start, coding.span, coding.drop,
                             coding.all_short);
        else
            walk.rows_of_one(coding.low, coding.step);
    };
    for (auto& input : model.input_codings) walk_coding(input);
    for (auto& output : model.output_codings) walk_coding(output);
    if constexpr (integer_only_model<Model>) walk.rows_of_one(model.half);
}

/// What follows a detector's autoencoder.
template <class Error>
constexpr void walk_error(Error& error, auto& walk) {
    if constexpr (requires { error.spreads; }) {
        walk.row(+error.spreads.cells, error.spreads.size());
        walk.rows_of_one(error.threshold, error.false_alarm_rate);
    } else {
        for (auto& column : error.gains) walk.rows_of_one(column.most, column.gain, column.shift);
        walk.rows_of_one(error.to_score.most, error.to_score.gain, error.to_score.shift, error.threshold);
    }
}

template <class Model>
constexpr void walk_model(Model& model, auto& walk) {
    if constexpr (detector_model<Model>) {
        walk_model(model.autoencoder, walk);
        walk_error(model.error, walk);
    } else if constexpr (quantized_model<Model> || integer_only_model<Model>) {
        walk_model(model.core, walk);
        walk_codings(model, walk);
    } else {
        boost::hana::for_each(model.layers, [&](auto& layer) { walk_layer(layer, walk); });
    }
}

/// Gives the words of the whole model. Only one that is not `const` can be changed.
template <storable_model Model>
constexpr std::size_t visit_rows(Model& model, std::size_t first, std::size_t last, const auto& visit) {
    row_walk<std::remove_cvref_t<decltype(visit)>> walk{first, last, visit};
    walk_model(model, walk);
    return walk.position;
}

template <storable_model Model>
inline constexpr std::size_t parameter_words = [] {
    if constexpr (float_network<Model>) {
        return words_for<typename Model::scalar>(Model::parameter_count);
    } else if constexpr (float_detector<Model>) {
        return words_for<typename Model::input_type>(Model::autoencoder_type::parameter_count +
                                                     Model::inputs + 2);
    } else {
        const bare<Model> blank{};
        return visit_rows(blank, 0, 0, [](auto&&...) {});
    }
}();

} // namespace foregone::weights_format
