#pragma once

/// Random networks and boxes, and a hunt for outputs that escape their bounds.

#include <foregone/prove.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace trials {

namespace fg = foregone;

/// A power of ten, with its exponent drawn evenly.
inline double scale(fg::random_source& random, double least, double most) {
    return std::pow(10.0, random.uniform(least, most));
}

/// Every parameter is drawn, at a scale of its layer's own. One in ten is zero.
template <class Net>
Net network(fg::random_source& random, double least = -1, double most = 0.7) {
    Net net;
    const auto draw = [&]<class Layer>(Layer& layer) {
        const double size = scale(random, least, most);
        if constexpr (fg::has_parameters<Layer>)
            for (auto& row : layer.parameters.rows)
                for (auto& value : row)
                    value = static_cast<typename Net::scalar>(
                        random.below(10) == 0 ? 0 : random.uniform(-size, size));
        if constexpr (fg::has_form<Layer, fg::forms::clamped_sums> &&
                      fg::parameters_of<Layer>::row_count == 2) // A clamp's limits must be in order.
            for (std::size_t c = 0; c < Layer::filters; ++c)
                layer.parameters(1, c) = layer.low(0, c) + std::fabs(layer.high(0, c));
    };
    boost::hana::unpack(net.layers, [&](auto&... layers) { (draw(layers), ...); });
    return net;
}

/// Half are wide enough to make units unstable. The others go down to a few ulps, where rounding is all that
/// matters.
template <std::size_t Inputs>
fg::box<Inputs> box(fg::random_source& random) {
    const double reach = random.below(2) == 0 ? scale(random, -1.5, 1.5) : scale(random, -9, -2);
    fg::box<Inputs> region{};
    for (std::size_t i = 0; i < Inputs; ++i) {
        region.low[i] = random.uniform(-2.0, 2.0) - reach;
        region.high[i] = region.low[i] + (random.below(8) == 0 ? 0 : random.uniform(0.0, 2 * reach));
    }
    return region;
}

template <class T, std::size_t Inputs>
fg::vector<T, Inputs> held(const fg::box<Inputs>& region, const fg::vector<double, Inputs>& x) {
    fg::vector<T, Inputs> inside{};
    for (std::size_t i = 0; i < Inputs; ++i)
        inside[i] = static_cast<T>(std::fmin(std::fmax(x[i], region.low[i]), region.high[i]));
    return inside;
}

/// Where a walk along the sign of the numerical gradient of direction·output ends.
template <class Model, std::size_t Inputs>
auto climb(const Model& model, const fg::box<Inputs>& region, fg::vector<double, Inputs> x,
           std::size_t output, double direction) {
    using scalar = typename fg::proving::bounded_model<Model>::scalar;
    for (int halvings = 1; halvings < 7; ++halvings)
        for (std::size_t i = 0; i < Inputs; ++i) {
            auto up = x;
            auto down = x;
            up[i] += std::ldexp(region[i].width(), -halvings);
            down[i] -= std::ldexp(region[i].width(), -halvings);
            const auto rise =
                model(held<scalar>(region, up))[output] - model(held<scalar>(region, down))[output];
            x = direction * static_cast<double>(rise) > 0 ? up : down;
        }
    return held<scalar>(region, x);
}

/// Every corner or 32 of them, some points at random, and with few inputs the ends of a gradient search up
/// and down.
template <class Model, std::size_t Inputs>
auto probes(const Model& model, const fg::box<Inputs>& region, fg::random_source& random) {
    using known = fg::proving::bounded_model<Model>;
    std::vector<fg::vector<typename known::scalar, Inputs>> points;
    fg::vector<double, Inputs> x{};
    constexpr std::size_t corners = Inputs <= 5 ? 1U << Inputs % 32 : 32;
    for (std::size_t k = 0; k < corners + 12; ++k) {
        for (std::size_t i = 0; i < Inputs; ++i) {
            const bool is_high = (Inputs <= 5 ? k >> i & 1 : random.below(2)) != 0;
            x[i] = k >= corners ? random.uniform(region.low[i], region.high[i])
                                : (is_high ? region.high : region.low)[i];
        }
        points.push_back(held<typename known::scalar>(region, x));
    }
    if (Inputs > 32) return points;
    const std::size_t output = random.below(known::outputs);
    points.push_back(climb(model, region, x, output, 1));
    points.push_back(climb(model, region, x, output, -1));
    return points;
}

template <std::size_t Inputs>
long double height(const fg::proving::linear_bound<Inputs>& bound, const auto& x) {
    auto sum = static_cast<long double>(bound.offset);
    for (std::size_t i = 0; i < Inputs; ++i)
        sum += static_cast<long double>(bound.slopes[i]) * static_cast<long double>(x[i]);
    return sum;
}

/// Of the first output, from one box and without running the model.
template <class Model, std::size_t Inputs>
fg::interval first_range(const Model& model, const fg::box<Inputs>& region) {
    using known = fg::proving::bounded_model<Model>;
    const known bounded(model);
    typename known::state at{};
    fg::steps budget = fg::unlimited;
    bounded.begin(at, fg::proving::converted<typename known::scalar>(region));
    return bounded.propagate(at, budget) && !at.domain.overflow ? at.ranges()[0] : fg::proving::nothing;
}

/// How many probes escape the ranges of one box, or fall below the linear bound of a random sum of outputs.
/// This asks the `bounded_model`, because `bounds` also takes in the outputs that it has seen, which could
/// hide a fault. A negative control runs an `impostor` in the place of the model.
template <class Model, std::size_t Inputs>
int escapes(const Model& model, const fg::box<Inputs>& region, fg::random_source& random,
            const Model* impostor = nullptr) {
    using known = fg::proving::bounded_model<Model>;
    const known bounded(model);
    typename known::state at{};
    fg::steps budget = fg::unlimited;
    bounded.begin(at, fg::proving::converted<typename known::scalar>(region));
    if (!bounded.propagate(at, budget) || at.domain.overflow) return 1;

    fg::vector<double, known::outputs> weights{};
    for (double& weight : weights) weight = random.uniform(-1.0, 1.0);
    const auto bound = bounded.lower_bound(at, weights);

    int count = 0;
    for (const auto& x : probes(model, region, random)) {
        const auto y = fg::cast<double>((impostor != nullptr ? *impostor : model)(x));
        long double gap = -height(bound, x);
        for (std::size_t u = 0; u < known::outputs; ++u) {
            gap += static_cast<long double>(weights[u]) * static_cast<long double>(y[u]);
            count += !at.ranges()[u].contains(y[u]);
        }
        count += !(gap >= 0);
    }
    return count;
}

/// How many probes, each moved along one input, change an output by more or less than the bounds on the
/// derivative and on the rounding error allow.
template <class Net, std::size_t Inputs>
int change_escapes(const Net& net, const fg::box<Inputs>& region, fg::random_source& random) {
    const std::size_t input = random.below(Inputs);
    using none = fg::proving::no_conditions;
    const fg::proving::monotonic_goal<Net, 0, none> goal(net, fg::output<0>.rises_with_input(input, 0),
                                                         none{});
    typename decltype(goal)::progress at{};
    fg::steps budget = fg::unlimited;
    goal.begin(at, fg::proving::converted<typename Net::scalar>(region));
    if (!goal.propagate(at, budget) || goal.check(at) != fg::proof_problem::none) return 1;

    int count = 0;
    for (const auto& x : probes(net, region, random)) {
        auto moved = x;
        moved[input] =
            static_cast<typename Net::scalar>(random.uniform(region.low[input], region.high[input]));
        if (moved == x) continue;
        const double share =
            (static_cast<double>(moved[input]) - static_cast<double>(x[input])) / at.whole.width();
        const auto before = fg::cast<double>(net(x));
        const auto after = fg::cast<double>(net(moved));
        for (std::size_t u = 0; u < Net::outputs; ++u)
            count += !fg::proving::widened(fg::proving::scaled(at.rises.ranges()[u], share),
                                           at.errors.ranges()[u].width())
                          .contains(after[u] - before[u]);
    }
    return count;
}

/// The number of random networks, each with its own box, in which something escapes.
template <class Net>
int failures(int count, std::uint64_t seed) {
    fg::random_source random{{seed}};
    int failed = 0;
    for (int trial = 0; trial < count; ++trial) {
        const Net net = network<Net>(random);
        const auto region = box<Net::inputs>(random);
        failed += escapes(net, region, random) + change_escapes(net, region, random) > 0;
    }
    return failed;
}

template <class T>
using smooth = fg::basic_network<T, fg::input<2>, fg::standardise, fg::dense<5, fg::tanh>,
                                 fg::dense<5, fg::elu>, fg::rescale<fg::sigmoid>, fg::dense<3, fg::softmax>>;

using kinked =
    fg::network<fg::input<2>, fg::dense<5, fg::basic_leaky_relu<-0.7>>, fg::standardise,
                fg::dense<5, fg::clip<-0.3, 1.1>>, fg::dense<5, fg::basic_leaky_relu<2.5>>, fg::rescale<>>;

using odd = fg::network<fg::input<2>, fg::dense<5, fg::softmax>, fg::dense<5, fg::basic_elu<-1.7>>,
                        fg::dense<3, fg::log_softmax>>;

using relu_net = fg::network<fg::input<3>, fg::dense<7, fg::relu>, fg::dense<6, fg::relu>, fg::dense<5>>;

/// (x + 4096) − 4096, five times over. In real numbers it is x; in `float` it is a multiple of 2⁻¹¹.
inline constexpr fg::network<fg::input<1>, fg::dense<5>, fg::dense<5>> cancelling{
    fg::inputs_by_units({{1, 1, 1, 1, 1}}, {4096, 4096, 4096, 4096, 4096}),
    fg::inputs_by_units({{1, 0, 0, 0, 0}, {0, 1, 0, 0, 0}, {0, 0, 1, 0, 0}, {0, 0, 0, 1, 0}, {0, 0, 0, 0, 1}},
                        {-4096, -4096, -4096, -4096, -4096})};
inline constexpr fg::box<1> up_to_a_tenth{{0}, {0.1}};
inline constexpr auto true_of_real_numbers = fg::output<0> <= 0.10001;

} // namespace trials
