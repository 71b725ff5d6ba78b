#pragma once

/// How far an int8 model is from the float model that it came from, over some data.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/quantize/calibration/statistics.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/quantize/planning/mistakes.hpp>
#include <foregone/quantize/problems.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone {

/// The first three figures are infinite if there are no rows, if the inputs have other names than in
/// training, or if either model gives a value that is not finite, so that no bound on them holds.
template <class Figure>
struct basic_deviation {
    Figure largest{};         ///< |int8 output − float output|, in the outputs' units
    Figure rms{};             ///< the root of its mean square, over all rows and outputs
    Figure share_of_range{};  ///< the largest, as a share of the range of its float output; 0.02 is 2%
    Figure changed_classes{}; ///< the share of rows whose predicted class differs
};
using deviation = basic_deviation<double>;

namespace detail {

template <class Model, class Quantized, class Data>
struct comparison {
    static constexpr std::size_t outputs = Model::outputs;
    static constexpr steps row_cost = forward_cost<Model> + forward_cost<Quantized> + 20 * steps{outputs};

    const Model& model;
    const Quantized& quantized;
    const Data& data;

    struct state {
        signal_statistics<outputs> floats{};
        double largest[outputs]{};
        double squares = 0;
        std::size_t changed = 0;
        std::size_t rows = 0;
        bool comparable = true;
    };

    [[nodiscard]] constexpr state start() const { return {.comparable = has_inputs_of(model, data)}; }
    [[nodiscard]] constexpr bool done(const state& now) const {
        return now.rows == data.size() || !now.comparable;
    }

    constexpr void advance(state& now, steps budget) const {
        for (; budget > 0 && !done(now); budget -= row_cost, ++now.rows) {
            const auto exact = model(data.rows[now.rows].inputs);
            const auto rounded = quantized(data.rows[now.rows].inputs);
            now.comparable =
                now.floats.template widen<double>(exact.cells, now.rows == 0) && math::is_finite(rounded[0]);
            if (!now.comparable) return;
            for (std::size_t u = 0; u < outputs; ++u) {
                const double miss = math::magnitude(static_cast<double>(rounded.cells[u]) -
                                                    static_cast<double>(exact.cells[u]));
                now.squares += FOREGONE_UNFUSED(miss * miss);
                if (miss > now.largest[u]) now.largest[u] = miss;
            }
            if (predicted_class(exact) != predicted_class(rounded)) ++now.changed;
        }
    }

    /// An output that never moves has no range of its own, and is measured against its size.
    [[nodiscard]] static constexpr deviation result(const state& now) {
        constexpr double unknown = math::infinity<double>;
        if (!now.comparable || now.rows == 0) return {unknown, unknown, unknown, 1};
        const auto rows = static_cast<double>(now.rows);
        deviation found{0, math::sqrt(now.squares / rows / outputs), 0,
                        static_cast<double>(now.changed) / rows};
        for (std::size_t u = 0; u < outputs; ++u) {
            const double range = now.floats.high[u] - now.floats.low[u];
            const double scale =
                range > 0 ? range : larger(math::magnitude(now.floats.low[u]), now.largest[u]);
            found.largest = larger(found.largest, now.largest[u]);
            if (scale > 0) found.share_of_range = larger(found.share_of_range, now.largest[u] / scale);
        }
        return found;
    }
};

template <class Model, class Quantized>
concept comparable_models = float_network<Model> && quantized_model<Quantized> &&
                            (Model::inputs == Quantized::inputs) && (Model::outputs == Quantized::outputs);

template <class Model, class Quantized, class Data>
constexpr auto comparison_mistake() {
    if constexpr (any_refused<Model, Quantized, Data>)
        return error<refused>;
    else if constexpr (!comparable_models<Model, Quantized>)
        return error<models_do_not_match<Model>>;
    else
        return width_mistake<Model, Data>();
}

/// Of one row. An int8 product keeps the memory of two steps fewer than it counts in a slice.
template <class Model, class Quantized, class Data>
inline constexpr workload comparison_workload{comparison<Model, Quantized, Data>::row_cost -
                                                  2 * steps{Quantized::multiply_accumulates},
                                              Model::multiply_accumulates};

template <const auto& Model, const auto& Quantized, const auto& Data, work_limit... Limit>
constexpr auto compiled_comparison_mistake() {
    if constexpr (a_mistake<decltype(argument_mistake<Quantized>())>)
        return argument_mistake<Quantized>();
    else if constexpr (!quantized_model<type_of<Model>> &&
                       a_mistake<decltype(compiled_arguments_mistake<Model, Data>())>)
        return compiled_arguments_mistake<Model, Data>();
    else if constexpr (constexpr auto mistake =
                           comparison_mistake<type_of<Model>, type_of<Quantized>, type_of<Data>>();
                       a_mistake<decltype(mistake)>)
        return mistake;
    else
        return workload_mistake<
            too_much_to_compare,
            Data.size() * comparison_workload<type_of<Model>, type_of<Quantized>, type_of<Data>>, Limit...>();
}

template <const auto& Model, const auto& Quantized, const auto& Data>
inline constexpr comparison<type_of<Model>, type_of<Quantized>, type_of<Data>> comparing{Model, Quantized,
                                                                                         Data};

} // namespace detail

/// `static_assert(quantization_error<model, quantized, data>().largest < 0.01)`
template <const auto& Model, const auto& Quantized, const auto& Data, work_limit... Limit>
[[nodiscard]] constexpr auto quantization_error() {
    constexpr auto mistake = detail::compiled_comparison_mistake<Model, Quantized, Data, Limit...>();
    if constexpr (a_mistake<decltype(mistake)>)
        return basic_deviation<refused>{refuse(mistake)};
    else
        return detail::comparing<Model, Quantized, Data>.result(
            run_sliced<detail::comparing<Model, Quantized, Data>>);
}

template <class Model, class Quantized, data_source Data>
[[nodiscard]] constexpr deviation quantization_error(const Model& model, const Quantized& quantized,
                                                     const Data& data) {
    if constexpr (constexpr auto mistake = detail::comparison_mistake<Model, Quantized, Data>();
                  a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return {};
    } else {
        const detail::comparison<Model, Quantized, Data> comparing{model, quantized, data};
        return comparing.result(run_whole(comparing));
    }
}

} // namespace foregone
