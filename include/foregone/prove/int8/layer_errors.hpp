#pragma once

/// How far each layer of an int8 model is from that of a float model, as relaxations of that *error*.
///
/// An int8 model does not say what its hidden codes and sums mean. So each gets an *image*, a line that takes
/// it near to the float model's value, and its error is the image less that value. Any line would be sound.
///
/// Each relaxation names a node `F` of the float graph and a node `Q` of the int8 graph. It is given `both`
/// graphs, with their states for the box, and the images of what it reads.

#include <foregone/kernels/local.hpp>
#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/prove/relax/coefficients.hpp>
#include <foregone/prove/relax/convex_pieces.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// The part of a graph, or of its state, that has the type `Wanted`.
template <class Wanted, class List>
constexpr const Wanted& part_of(const List& list) {
    if constexpr (std::is_same_v<Wanted, List>)
        return list; // NOLINT(bugprone-return-const-ref-from-parameter): it is never a temporary
    else
        return part_of<Wanted>(list.before);
}

constexpr interval less(interval a, interval b) {
    return widened({a.low - b.high, a.high - b.low}, own_slack(a.magnitude() + b.magnitude()));
}

/// The range of a `fitted` line's output less another line.
constexpr interval distance_between(const saturating_line& fitted, line other, interval z) {
    const bounding_lines lines = fitted.over(z).usual;
    const auto beside = [&](line side) {
        return image_of({side.slope - other.slope, side.offset - other.offset}, z);
    };
    return widened({beside(lines.sides[0]).low, beside(lines.sides[1]).high},
                   own_slack(times(absolute(other.slope), z.magnitude()) + absolute(other.offset)));
}

template <std::size_t Width>
struct unitwise_error : unitwise_relaxation<Width> {
    static constexpr steps unit_cost = 300, relax_cost = unit_cost * steps{Width};
    static constexpr double norm = 1; ///< The float graph has the same slopes, and has been checked.

    struct constraints : unitwise_relaxation<Width>::constraints {
        line images[Width];
    };

    constexpr explicit unitwise_error(const auto& /*graph*/) {}

    /// The error is the one before times one of the `slopes`, and something `added`.
    static constexpr void set(std::size_t u, interval slopes, const interval* before, interval added,
                              interval* after, constraints& known) {
        bounding_lines& lines = known.lines[u] =
            bounding_lines::of_product(slopes, before[u], own_slack(added.magnitude()));
        lines.sides[0].offset += added.low;
        lines.sides[1].offset += added.high;
        after[u] = lines.over(before[u]);
    }
};

/// The image undoes the encoding. What is left is its rounding, and beyond its limits a fall as the input
/// rises.
template <class Q>
struct encoding_error : unitwise_error<Q::outputs> {
    using unitwise_error<Q::outputs>::unitwise_error;

    constexpr void relax(std::size_t u, const auto& both, const auto& /*earlier*/, const interval* dx,
                         interval* dz, auto& known) const {
        const saturating_line fitted = both.template int8<Q>().mapping.line_of(u);
        const auto& at = both.template int8_state<Q>();
        const interval x = at.before.ranges[u];
        const double step = fitted.exact.slope > 1 / ceiling<double> ? 1 / fitted.exact.slope : 0;
        const line image = known.images[u] = {step, -times(step, fitted.exact.offset)};
        const double rounding = times(step, fitted.error);
        const interval unrounded =
            between(image.at(fitted.at(x.low)) - x.low, image.at(fitted.at(x.high)) - x.high);
        this->set(u, {0, 0}, dx,
                  overlap(widened(unrounded, rounding + own_slack(4 * (x.magnitude() +
                                                                       absolute(image.offset) + 256 * step))),
                          less(image_of(image, at.ranges[u]), x)),
                  dz, known);
    }
};

/// A float layer that scales or copies, which the int8 model leaves out. It changes only the image.
template <class F>
struct scaling_error : unitwise_error<F::outputs> {
    using unitwise_error<F::outputs>::unitwise_error;

    constexpr void relax(std::size_t u, const auto& both, const auto& earlier, const interval* dx,
                         interval* dz, auto& known) const {
        const auto& at = both.template float_state<F>();
        bounding_lines own{{{1, 0}, {1, 0}}};
        if constexpr (F::connects == connectivity::unitwise) own = at.constraints.lines[u];
        const double scale = own.sides[0].slope;
        const line image = earlier.images[u];
        const interval shift{own.sides[0].offset, own.sides[1].offset};
        known.images[u] = {times(scale, image.slope), times(scale, image.offset) + shift.middle()};
        const double size = at.before.ranges[u].magnitude() + dx[u].magnitude() + 2 * absolute(image.offset);
        this->set(
            u, {scale, scale}, dx,
            widened({0, 0}, shift.width() / 2 + own_slack(times(absolute(scale), size) + shift.magnitude())),
            dz, known);
    }
};

/// Weighted sums z = W·a + b and S = V·q + c, where a = s·q + t − error. The image σ·S + τ has the σ that
/// fits V to W·s by least squares. Its error is W·error, plus (σ·V − W·s)·q and a constant, whose sum τ
/// centres on zero.
template <class F, class Q>
struct sums_error : decltype(F::relaxation) {
    using sums = decltype(F::relaxation);
    static constexpr std::size_t weight_count = 0;
    static constexpr steps unit_cost = 300 + F::own_sparse_cost(1) * 30,
                           relax_cost = unit_cost * steps{F::outputs};

    struct constraints : sums::constraints {
        line images[F::outputs];
    };

    constexpr explicit sums_error(const auto& graph) : sums(part_of<F>(graph).relaxation) {}

    constexpr void relax(std::size_t u, const auto& both, const auto& earlier, const interval* dx,
                         interval* dz, constraints& known) const {
        const auto& real = both.template float_state<F>();
        const auto& whole = both.template int8_state<Q>();
        struct rows {
            typename F::template earlier<sparse_coefficients<F::outputs>> of_floats;
            typename Q::template earlier<sparse_coefficients<F::outputs>> of_integers;
        };
        kernels::local<rows> storage;
        rows& read = storage;
        auto& w = read.of_floats;
        auto& v = read.of_integers;
        this->substitute(real.constraints, lone_coefficient{u, 1}, w);
        both.template int8<Q>().substitute(whole.constraints, lone_coefficient{u, 1}, v);
        const auto cell = [](const auto& row, std::size_t i) {
            return i + 1 > row.first && i < row.last ? row.cells[i] : 0;
        };
        const std::size_t first = smaller(w.first, v.first), last = larger(w.last, v.last);

        double along = 0;
        double length = 0;
        for (std::size_t i = first; i < last; ++i) {
            along += times(cell(v, i), times(cell(w, i), earlier.images[i].slope));
            length += times(cell(v, i), cell(v, i));
        }
        const double scale = length > 0 ? along / length : 0;

        const auto offsets = [u](const auto& at) {
            return interval{at.constraints.offsets[u][0], at.constraints.offsets[u][1]};
        };
        interval added = less(scaled(offsets(whole), scale), offsets(real));
        interval carried{0, 0};
        double size = added.magnitude();
        for (std::size_t i = first; i < last; ++i) {
            const double weight = cell(w, i), fitted = times(scale, cell(v, i));
            const line image{times(weight, earlier.images[i].slope), times(weight, earlier.images[i].offset)};
            const interval rest = scaled(whole.before.ranges[i], fitted - image.slope),
                           error = scaled(dx[i], weight);
            added = {added.low + rest.low - image.offset, added.high + rest.high - image.offset};
            carried = {carried.low + error.low, carried.high + error.high};
            size += times(absolute(fitted) + absolute(image.slope), whole.before.ranges[i].magnitude()) +
                    absolute(image.offset) + error.magnitude();
        }
        known.images[u] = {scale, -added.middle()};
        const double gap =
            added.width() / 2 + times(1 + static_cast<double>(F::outputs), own_slack(2 * size));
        known.offsets[u][0] = -(known.offsets[u][1] = gap);
        dz[u] = widened(carried, gap);
    }
};

/// The last line of the int8 model, `Q`, gives what the float model does, and so is its own image.
template <class Q>
struct output_error : unitwise_error<Q::outputs> {
    using unitwise_error<Q::outputs>::unitwise_error;

    constexpr void relax(std::size_t u, const auto& both, const auto& earlier, const interval* dx,
                         interval* dz, auto& known) const {
        known.images[u] = {1, 0};
        this->set(u, {1, 1}, dx,
                  distance_between(both.template int8<Q>().mapping.line_of(u), earlier.images[u],
                                   both.template int8_state<Q>().before.ranges[u]),
                  dz, known);
    }
};

} // namespace foregone::proving
