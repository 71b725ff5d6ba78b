#pragma once

/// What a model answers to one row, in the same terms for float, int8 and integer-only models.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/front.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace foregone {

/// A detector counts as a model with one output, its score, whose second class is the anomaly.
template <class Model>
concept gives_verdict =
    requires(const Model& model, const vector<std::int32_t, Model::inputs>& x) { model(x).anomalous; };

/// Anything that can be scored.
template <class Model>
concept predictor =
    gives_verdict<Model> || requires(const Model& model, const vector<std::int32_t, Model::inputs>& x) {
        { model(x)[Model::outputs - 1] };
        Model::multiply_accumulates;
    };

namespace detail {

template <class Model,
          class Result = decltype(std::declval<const Model&>()(vector<std::int32_t, Model::inputs>{}))>
constexpr auto an_output() {
    if constexpr (gives_verdict<Model>)
        return decltype(Result::score){};
    else
        return typename Result::value_type{};
}

} // namespace detail

/// The type of a model's outputs.
template <predictor Model>
using output_of = decltype(detail::an_output<Model>());

template <class Model>
concept takes_readings = predictor<Model> && std::integral<output_of<Model>>;

template <class T, std::size_t Outputs>
struct model_answer {
    vector<T, Outputs> outputs; ///< as the program gets them
    std::size_t class_number = 0;
    double scale = 1; ///< counts in one of the targets' units, or 0 where the class stands for the output

    [[nodiscard]] constexpr double in_units(std::size_t u) const {
        return scale == 0 ? static_cast<double>(class_number) : static_cast<double>(outputs.cells[u]) / scale;
    }

    /// Outputs that are not finite predict nothing.
    [[nodiscard]] constexpr bool finite() const {
        if constexpr (std::floating_point<T>)
            for (const T output : outputs.cells)
                if (!math::is_finite(output)) return false;
        return true;
    }
};

template <predictor Model>
constexpr model_answer<output_of<Model>, Model::outputs> answer_of(const Model& model, const auto& x) {
    if constexpr (gives_verdict<Model>) {
        const auto [score, anomalous] = model(x);
        return {{score}, anomalous, 0};
    } else if constexpr (requires { typename Model::code; } && takes_readings<Model>) {
        vector<typename Model::code, Model::outputs> codes;
        model.core(model.encode(x), codes);
        return {model.decode(codes), model.class_of(codes), model.output_scale()};
    } else {
        const vector<output_of<Model>, Model::outputs> outputs = model(x);
        return {outputs, predicted_class(outputs)};
    }
}

/// Stands for the scale of inputs that must be whole readings as they are.
inline constexpr double unscaled = 0;

/// Turns the inputs of the row at `index` into the readings of an integer-only model. A category is not
/// scaled.
template <class Model, class S, std::size_t Inputs>
constexpr training_status to_readings(const vector<S, Inputs>& x, std::size_t index, double scale,
                                      vector<std::int32_t, Inputs>& readings) {
    for (std::size_t c = 0; c < Inputs; ++c) {
        const double exact = FOREGONE_UNFUSED(static_cast<double>(x.cells[c]) *
                                              (scale == unscaled || categories_at<Model>(c) > 0 ? 1 : scale));
        if (math::magnitude(exact) > INT32_MAX) return {training_problem::not_a_reading, index + 1, c + 1};
        readings.cells[c] = static_cast<std::int32_t>(exact + (exact < 0 ? -0.5 : 0.5));
        if (scale == unscaled && readings.cells[c] != exact)
            return {training_problem::not_a_reading, index + 1, c + 1};
    }
    return {};
}

} // namespace foregone
