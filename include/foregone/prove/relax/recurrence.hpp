#pragma once

/// `forms::recurrent`, unrolled along its sequence. Its weights stay shared.
///
/// 1. Every operation of the `cell_program`, for every unit and step, is one value. They are numbered in
///    running order, after the layer's inputs and its first state.
/// 2. Each value in turn gets a range and constraints, from the ranges of those that it reads.
/// 3. Those that matter are tightened by back-substitution through the earlier steps. So an error is carried
///    along by the layer's own slopes, which forget, and not by intervals, which would grow at every step.

#include <foregone/kernels/local.hpp>
#include <foregone/prove/relax/cell_operations.hpp>
#include <foregone/prove/relax/coefficients.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Layer>
struct recurrent_relaxation {
    using numbers = recurrence_of<Layer>;
    using layout = typename numbers::layout;
    using operations = cell_operations<Layer>;
    using kind = cell_program::kind;

    static constexpr cell_program program = cell_program::of<typename Layer::cell>();
    static constexpr connectivity connects = connectivity::sparse;
    static constexpr std::size_t inputs = Layer::inputs, outputs = Layer::outputs, units = Layer::units;
    static constexpr std::size_t channels = numbers::channels, length = inputs / channels;
    static constexpr std::size_t given = inputs + Layer::cell::states * units,
                                 per_step = program.count * units;
    static constexpr std::size_t inner = length * per_step, size = given + inner;

    static constexpr std::size_t weight_count = Layer::terms * Layer::cell::gates * units;
    static constexpr steps substitution_cost = 22 * size + 12 * length * weight_count;
    static constexpr steps unit_cost = 600 + 30 * Layer::terms;

    /// A third of the values are tightened, at both ends, through half of the steps on average.
    static constexpr steps relax_cost = steps{inner} * (unit_cost + substitution_cost / 3);

    struct constraints {
        interval ranges[size];
        bounding_planes planes[size]; ///< Those of a weighted sum have only its offsets.
        /// The most that going back from a value multiplies by; 0 if it keeps only its range.
        double norms[size];
    };

    const Layer* layer;
    double norm = 1; ///< see `norm_within`

    constexpr explicit recurrent_relaxation(const Layer& source) : layer(&source) {
        for (std::size_t sum = 0; sum < Layer::cell::gates * units; ++sum)
            for (std::size_t k = 0; k < Layer::terms + 2; ++k)
                if (!is_below(numbers::largest_sum, k < Layer::terms
                                                        ? numbers::weight(source, k, sum)
                                                        : numbers::bias(source, k - Layer::terms + 1, sum)))
                    norm = infinity;
    }

    static constexpr std::size_t receptive_field(std::size_t /*span*/) { return inputs; }
    static constexpr double norm_within(const constraints& known) {
        double most = 0;
        for (std::size_t u = 0; u < outputs; ++u) most = larger(most, known.norms[output_value(u)]);
        return most;
    }

    static constexpr steps cost_of(std::size_t part) {
        const auto steps_back =
            static_cast<steps>(place(given + part).does.is_tightened ? part / per_step + 1 : 0);
        return unit_cost + 2 * steps_back * substitution_cost / steps{length};
    }

    constexpr bool relax(std::size_t part, const auto& x, interval* z, constraints& known) const {
        if (part == 0) take_inputs(x, known);
        const place at(given + part);
        bounded_value found{};
        if (at.does.does == kind::weighted_sum) {
            const double total =
                weighted_sum(at, known.ranges, numbers::bias(*layer, at.does.right, at.sum()), found,
                             [&](double terms) { return numbers::sum_rounding(Layer::terms, terms); });
            if (total > numbers::largest_sum) return false;
        } else {
            found = operations::relax(at.does.does, at.left(), at.right(), known.ranges);
        }
        if (program.is_blend(at.does)) {
            const place product(at.right()), change(product.right());
            const double error =
                found.planes.error + known.planes[product.value].error + known.planes[change.value].error;
            found.range =
                overlap(found.range, operations::blend(known.ranges[at.left()], known.ranges[product.left()],
                                                       known.ranges[change.left()], error));
        }
        return found.range.magnitude() <= ceiling<typename numbers::scalar> && keep(at, found, z, known);
    }

    constexpr bool relax_change(std::size_t part, change kind_of_change, const auto& /*x*/,
                                const constraints& values, const auto& dx, interval* dz,
                                constraints& known) const {
        if (part == 0) take_inputs(dx, known);
        const place at(given + part);
        const double added = added_by(kind_of_change, values.planes[at.value].error);
        bounded_value found{};
        if (at.does.does == kind::weighted_sum)
            weighted_sum(at, known.ranges, 0, found, [&](double /*terms*/) { return added; });
        else
            found = operations::relax_change(at.does.does, at.left(), at.right(), values.ranges, known.ranges,
                                             added);
        return found.range.magnitude() <= ceiling<double> && keep(at, found, dz, known);
    }

    constexpr double substitute(const constraints& known, const auto& after, auto& before) const {
        auto storage = kernels::make_local([] { return dense_coefficients<size>{}; });
        dense_coefficients<size>& all = storage;
        for (std::size_t u = after.first; u < after.last; ++u) all.add(output_value(u), after.cells[u]);
        const double offset = go_back(known, all, size);
        before.set_zero();
        for (std::size_t i = 0; i < read; ++i) before.add(i, all.cells[i]);
        return offset;
    }

private:
    static constexpr std::size_t read =
        join_layer<Layer> ? given : inputs; ///< Otherwise the first state is zero.

    /// A value whose constraints would multiply coefficients by more than this keeps only its range.
    static constexpr double largest_norm = 0x1p60;

    struct place {
        std::size_t value, step, unit;
        cell_program::operation does;

        constexpr explicit place(std::size_t index)
            : value(index), step((index - given) / per_step), unit((index - given) % units),
              does(program.operations[(index - given) % per_step / units]) {}

        [[nodiscard]] constexpr std::size_t left() const {
            if (does.does != kind::state) return value_at(step, does.left, unit);
            return step == 0 ? inputs + does.left * units + unit
                             : value_at(step - 1, program.results[does.left], unit);
        }
        [[nodiscard]] constexpr std::size_t right() const {
            return does.does == kind::state ? left() : value_at(step, does.right, unit);
        }
        [[nodiscard]] constexpr std::size_t sum() const { return does.left * units + unit; }
    };

    static constexpr std::size_t value_at(std::size_t step, std::size_t operation, std::size_t unit) {
        return given + step * per_step + operation * units + unit;
    }

    /// After the h of the last step may come its c.
    static constexpr std::size_t output_value(std::size_t u) {
        const std::size_t step = layout::gives::all ? u / units : length - 1;
        return value_at(smaller(step, length - 1), program.results[step == length ? 1 : 0], u % units);
    }

    static constexpr void take_inputs(const auto& x, constraints& known) {
        for (std::size_t i = 0; i < given; ++i) {
            known.ranges[i] = i < read ? x[i] : interval{0, 0};
            known.norms[i] = 1;
        }
    }

    /// `visit(value, weight)` for each term of a weighted sum.
    constexpr void for_terms(const place& at, const auto& visit) const {
        const std::size_t first = at.step * channels, hidden = value_at(at.step, program.hidden, 0),
                          sum = at.sum();
        for (std::size_t k = at.does.right == 2 ? channels : 0;
             k < (at.does.right == 1 ? channels : Layer::terms); ++k)
            visit(k < channels ? first + k : hidden + k - channels, numbers::weight(*layer, k, sum));
    }

    /// It gives the total size of the terms, which `error_of` is told too.
    constexpr double weighted_sum(const place& at, const interval* ranges, double bias, bounded_value& found,
                                  const auto& error_of) const {
        interval sum{bias, bias};
        double total = absolute(bias);
        for_terms(at, [&](std::size_t value, double weight) {
            const interval term = scaled(ranges[value], weight);
            sum = {sum.low + term.low, sum.high + term.high};
            total += term.magnitude();
        });
        const double error = error_of(total), gap = error + own_slack(total + error);
        found = {widened(sum, gap), bounding_planes::parallel(0, 0, 0, 0, bias, gap)};
        found.planes.error = error;
        return total;
    }

    /// Steps 2 and 3 for one value, and the outputs after the last.
    constexpr bool keep(const place& at, const bounded_value& found, interval* z, constraints& known) const {
        known.ranges[at.value] = found.range;
        bounding_planes& planes = known.planes[at.value] = found.planes;
        double& own_norm = known.norms[at.value] = 1;
        if (at.does.does == kind::weighted_sum)
            for_terms(at, [&](std::size_t value, double weight) {
                own_norm += times(absolute(weight), known.norms[value]);
            });
        for (std::size_t k = 0; k < 2; ++k)
            own_norm +=
                times(larger(absolute(planes.sides[0].slopes[k]), absolute(planes.sides[1].slopes[k])),
                      known.norms[planes.sources[k]]);
        if (own_norm > largest_norm) {
            planes = bounding_planes::of(bounding_lines::constant(found.range), 0, 0);
            planes.error = found.planes.error;
            own_norm = 0;
        } else if (at.does.is_tightened) {
            known.ranges[at.value] =
                overlap(found.range, {least(known, at.value, 1), -least(known, at.value, -1)});
        }
        for (std::size_t u = 0; u < outputs && at.value + 1 == size; ++u)
            z[u] = known.ranges[output_value(u)];
        return true;
    }

    /// Of sign·value.
    [[nodiscard]] constexpr double least(const constraints& known, std::size_t value, double sign) const {
        kernels::local<dense_coefficients<size>> storage;
        dense_coefficients<size>& all = storage;
        for (std::size_t earlier = 0; earlier < value; ++earlier) all.cells[earlier] = 0;
        all.cells[value] = sign;
        double sum = go_back(known, all, value + 1);
        double total = absolute(sum);
        for (std::size_t i = 0; i < given; ++i) {
            const interval term = scaled(known.ranges[i], all.cells[i]);
            sum += term.low;
            total += term.magnitude();
        }
        return sum - own_slack(total);
    }

    /// Substitutes for the values below `end`, down to those that are given, and gives the offset.
    constexpr double go_back(const constraints& known, dense_coefficients<size>& all, std::size_t end) const {
        double offset = 0;
        for (std::size_t value = end; value-- > given;) {
            const double coefficient = all.cells[value];
            if (coefficient == 0) continue;
            offset += known.planes[value].substitute(coefficient, all);
            if (program.operations[(value - given) % per_step / units].does == kind::weighted_sum &&
                known.norms[value] > 0)
                for_terms(place(value), [&](std::size_t term, double weight) {
                    all.cells[term] += FOREGONE_UNFUSED(coefficient * weight);
                });
        }
        return offset;
    }
};

template <class Layer>
inline constexpr std::size_t inner_values<recurrent_relaxation<Layer>> = recurrent_relaxation<Layer>::inner;
template <class Layer>
inline constexpr std::size_t relaxed_parts<recurrent_relaxation<Layer>> = recurrent_relaxation<Layer>::inner;
template <class Layer>
inline constexpr std::size_t units_at_once<recurrent_relaxation<Layer>> = Layer::outputs;

} // namespace foregone::proving
