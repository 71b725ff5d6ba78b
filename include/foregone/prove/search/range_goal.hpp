#pragma once

#include <foregone/prove/search/branch_and_bound.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone {

/// Splitting stops once no output's range is wider than the truth by more than this share.
struct tightness {
    double share = 0.01_double;
};

/// A range for each output that no input in the box can leave. It is true if they are as tight as was asked,
/// and they hold even if not: after overflow or an inverted box they are infinite.
template <std::size_t Outputs>
struct [[nodiscard]] output_bounds {
    interval ranges[Outputs];
    interval reached[Outputs]; ///< What the model gave when it was run: the truth lies between the two.
    proof_problem problem;
    std::size_t boxes;

    constexpr explicit operator bool() const { return problem == proof_problem::none; }
    [[nodiscard]] constexpr const char* message() const { return proving::message_for(problem); }

    [[nodiscard]] constexpr const interval& operator[](std::size_t output) const { return ranges[output]; }
    [[nodiscard]] static constexpr std::size_t size() { return Outputs; }

    /// The largest absolute value of any output.
    [[nodiscard]] constexpr double magnitude() const {
        double largest = 0;
        for (const interval& each : ranges) largest = proving::larger(largest, each.magnitude());
        return largest;
    }

    friend constexpr bool operator==(const output_bounds&, const output_bounds&) = default;
};

namespace proving {

/// Splits the boxes whose ranges reach furthest past the outputs seen so far.
template <class Model>
struct range_goal {
    using scalar = typename enclosure<Model>::scalar;
    static constexpr std::size_t inputs = enclosure<Model>::inputs;
    static constexpr std::size_t outputs = enclosure<Model>::outputs;
    static constexpr std::size_t note_size = 3 * outputs;
    static constexpr steps settle_cost = enclosure<Model>::settle_cost;
    static constexpr steps judge_cost =
        2 * enclosure<Model>::run_cost + enclosure<Model>::pull_cost + steps{150 * outputs + 80 * inputs};

    struct note {
        interval ranges[outputs];
    };

    struct progress {
        typename enclosure<Model>::state values;
        interval covered[outputs]; ///< The hull of the finished boxes' ranges.
        interval reached[outputs];
        interval allowed[outputs];
        double scales[outputs]; ///< The first box's widths, which make the outputs comparable.
        note whole;             ///< The best ranges for the whole box so far.
        double pardon;          ///< An excess that is good enough for this round.
        double pardoned;        ///< The largest that was.
        bool has_begun;
    };

    enclosure<Model> model;
    double share;

    constexpr range_goal(const Model& source, tightness wanted)
        : model(source), share(is_below(1e6, wanted.share) ? larger<double>(0, wanted.share) : 0) {}

    constexpr void begin(progress& at, const box<inputs>& region) const { model.begin(at.values, region); }
    constexpr bool settle(progress& at, steps& budget) const { return model.settle(at.values, budget); }
    [[nodiscard]] constexpr cut split(std::size_t input, interval range) const {
        return model.split(input, range);
    }

    static constexpr proof_problem check(const progress& at) {
        return at.values.site.overflow ? proof_problem::overflow : proof_problem::none;
    }

    static constexpr double promise(const progress& at, const note& known) { return worst(at, known).excess; }
    static constexpr double looseness(const progress& at, const note& known) {
        return promise(at, known) - at.pardon;
    }

    static constexpr void aim_lower(progress& at, const auto& waiting, std::size_t count) {
        for (std::size_t k = 0; k < count; ++k)
            at.pardon = larger(at.pardon, promise(at, waiting[k].note) / 2);
    }

    /// Starts another round, with half the excess, unless this one pardoned nothing.
    static constexpr bool aim_higher(progress& at, note& known) {
        if (at.pardoned == 0) return false;
        for (std::size_t u = 0; u < outputs; ++u) {
            at.whole.ranges[u] = best_range(at, u);
            at.covered[u] = nothing;
        }
        known = at.whole;
        at.pardon = at.pardoned / 2;
        at.pardoned = 0;
        return true;
    }

    static constexpr void retire(progress& at, const note& known) {
        at.pardoned = larger(at.pardoned, promise(at, known));
        for (std::size_t u = 0; u < outputs; ++u) at.covered[u] = hull(at.covered[u], known.ranges[u]);
    }

    constexpr judgement<inputs> judge(progress& at, box<inputs>& region, note& known) const {
        for (std::size_t u = 0; u < outputs; ++u) {
            if (!at.has_begun) {
                known.ranges[u] = at.whole.ranges[u] = anything;
                at.covered[u] = at.reached[u] = nothing;
                at.scales[u] = at.values.ranges()[u].width() + tiny;
            }
            known.ranges[u] = overlap(known.ranges[u], at.values.ranges()[u]);
        }
        at.has_begun = true;
        sample(at, centre_of<scalar>(region));
        if (is_point(model, region)) return {finding::closed};
        if (const side loosest = worst(at, known); loosest.excess >= 0) {
            row<outputs> weights{};
            weights.cells[loosest.output] = loosest.sign;
            const plane<inputs> bound = model.below(at.values, weights);
            sample(at, bound.template lowest_corner<scalar>(region));
            if (looseness(at, known) >= 0)
                return {finding::open, split_scores(at.values.site, region, bound)};
        }
        retire(at, known);
        return {finding::closed};
    }

    static constexpr output_bounds<outputs> conclude(const progress& at, proof_problem met,
                                                     std::size_t boxes) {
        output_bounds<outputs> answer{{}, {}, met, boxes};
        const bool is_bounded = met != proof_problem::overflow && met != proof_problem::inverted_box;
        for (std::size_t u = 0; u < outputs; ++u) {
            answer.ranges[u] = is_bounded ? best_range(at, u) : anything;
            answer.reached[u] = is_bounded ? at.reached[u] : nothing;
        }
        return answer;
    }

private:
    static constexpr interval best_range(const progress& at, std::size_t u) {
        return overlap(at.whole.ranges[u], hull(at.covered[u], at.reached[u]));
    }

    /// One end of one output's range. `excess` is negative if that end is tight enough.
    struct side {
        std::size_t output;
        double sign;
        double excess;
    };

    static constexpr side worst(const progress& at, const note& known) {
        side found{0, 1, -1};
        for (std::size_t u = 0; u < outputs; ++u) {
            const double under = at.allowed[u].low - known.ranges[u].low;
            const double over = known.ranges[u].high - at.allowed[u].high;
            if (under <= 0 && over <= 0) continue;
            const double excess = (under > over ? under : over) / at.scales[u];
            if (excess > found.excess) found = {u, under > over ? 1.0 : -1.0, excess};
        }
        return found;
    }

    constexpr void sample(progress& at, const vector<scalar, inputs>& x) const {
        const auto y = model.run(x);
        for (std::size_t u = 0; u < outputs; ++u) {
            const auto value = static_cast<double>(y.cells[u]);
            at.reached[u] = hull(at.reached[u], {value, value});
            at.allowed[u] = widened(at.reached[u], times(share / 2, at.reached[u].width()));
        }
    }
};

} // namespace proving
} // namespace foregone
