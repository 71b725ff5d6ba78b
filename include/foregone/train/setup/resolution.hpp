#pragma once

/// Finding a column that loses its variation when it is rounded to the network's scalar type, as Unix times
/// over a few minutes do in a `float`.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/setup/start.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>

namespace foregone {

/// Whether the data holds more digits than the model takes.
template <class Model, class Data>
concept rounds_data = sizeof(typename Model::scalar) < sizeof(typename Data::scalar);

/// A job over the columns, inputs first. Their sums clear nearly all of them. The others may still hold
/// values that are exact, like 10,000,000 + n, so their rounding errors are measured.
///
/// A model that is trained further has a scale of its own, and rounding that it would hardly feel does no
/// harm.
template <class Start, data_source Data>
struct resolution_check {
    using Model = model_from<Start>;
    using T = typename Model::scalar;
    using S = typename Data::scalar;

    /// The rounding error that a column may have, in standard deviations. Its square is a thousandth of the
    /// variance.
    static constexpr double tolerance = 1.0 / 32;

    const Data& data;
    bool classifies;

    struct state {
        std::size_t column = 0, row = 0;
        double squares = 0;
        training_status status;
    };

    [[nodiscard]] constexpr bool done(const state& now) const {
        return !now.status || now.column == Model::inputs + (classifies ? 0 : Data::targets);
    }

    /// `sums` is the last state of a `data_check`. A column takes some 100 steps, and each of its rows 20.
    constexpr void advance(const Model& model, const auto& sums, state& now, steps budget) const {
        for (; budget > 0 && !done(now); budget -= 100) {
            const bool input = now.column < Model::inputs;
            const std::size_t c = input ? now.column : now.column - Model::inputs;
            const double allowed = input ? allowed_error(sums.inputs, c, input_scale(model, c))
                                         : allowed_error(sums.targets, c, target_scale(model, c));
            if (allowed > 0) {
                for (; budget > 0 && now.row < data.size(); budget -= 20, ++now.row) {
                    const S value = input ? inputs_at(data, now.row).cells[c] : data.rows[now.row].targets[c];
                    const auto miss = static_cast<double>(value - static_cast<S>(rounded(value)));
                    now.squares += FOREGONE_UNFUSED(miss * miss);
                }
                if (now.row < data.size()) return;
                if (now.squares > allowed * allowed * static_cast<double>(data.size()))
                    now.status = {.problem = input ? training_problem::input_not_resolved
                                                   : training_problem::target_not_resolved,
                                  .column = c + 1};
            }
            now = {now.column + 1, 0, 0, now.status};
        }
    }

private:
    static constexpr auto smallest = static_cast<double>(kernels::float_format<T>::smallest_normal);

    /// A subnormal spread has no reciprocal to scale by, so such values are as good as lost.
    static constexpr T rounded(S value) {
        return math::magnitude(value) < static_cast<S>(smallest) ? 0 : static_cast<T>(value);
    }

    /// The root mean square of rounding errors that a column may have, or zero if it cannot have more.
    /// `scale` is what the model multiplies them by.
    static constexpr double allowed_error(const auto& sums, std::size_t c, double scale) {
        const double deviation = sums.template deviation<S>(c);
        if (deviation == 0 || scale == 0) return 0;
        const double allowed =
            tolerance * (starts_fresh<Start> || deviation * scale > 1 ? deviation : 1 / scale);
        const double most =
            math::magnitude(sums.mean(c)) * static_cast<double>(kernels::float_format<T>::epsilon);
        return allowed < most || allowed < smallest ? allowed : 0;
    }

    static constexpr double input_scale(const Model& model, std::size_t c) {
        if constexpr (!starts_fresh<Start> && starts_with_standardise<Model> && !has_front<Model>)
            return static_cast<double>(math::magnitude(model.template layer<0>().scale(c)));
        else
            return 1;
    }

    static constexpr double target_scale(const Model& model, std::size_t c) {
        if constexpr (!starts_fresh<Start> && ends_with_rescale<Model>) {
            const auto unit = static_cast<double>(model.template layer<Model::depth - 1>().scale(c));
            return unit == 0 ? 0 : 1 / math::magnitude(unit);
        } else {
            return 1;
        }
    }
};

} // namespace foregone
