/// Proofs about many inputs: the bound with free parameters, the search over units, and the threads of a
/// host.

#include "../trials.hpp"

#include <foregone/host/prove.hpp>

#include <catch.hpp>

#include <cmath>
#include <memory>

namespace fg = foregone;

#ifndef TRIALS
#define TRIALS 200
#endif

namespace {

using wide = fg::network<fg::input<12>, fg::dense<8, fg::relu>, fg::dense<8, fg::relu>, fg::dense<3>>;
using mixed = fg::network<fg::input<12>, fg::max_pool<2>, fg::residual<fg::dense<6, fg::tanh>>, fg::prelu,
                          fg::dense<3, fg::softmax>>;

/// Its first layer reads only the sums of the even and the odd inputs, so a grid over those two is
/// exhaustive.
template <class Net>
constexpr Net of_two_sums(Net net) {
    for (std::size_t i = 2; i < Net::inputs; ++i)
        net.template layer<0>().parameters[i] = net.template layer<0>().parameters[i % 2];
    return net;
}

constexpr auto cube = fg::around(fg::vector<double, 12>{}, 0.25);

double least_on_grid(const auto& net, const auto& margin) {
    double least = HUGE_VAL;
    for (int a = -32; a <= 32; ++a)
        for (int b = -32; b <= 32; ++b) {
            fg::vector<float, 12> x{};
            for (std::size_t i = 0; i < 12; ++i) x[i] = static_cast<float>(i % 2 == 0 ? a : b) / 128;
            least = std::fmin(least, margin(fg::cast<double>(net(x))));
        }
    return least;
}

/// In how many random networks the bound is above an output, at random mixes and multipliers times `sign`.
/// Each unit is cut on the side where a random point lies.
template <class Net>
int dual_failures(double sign) {
    using known = fg::proving::bounded_model<Net>;
    using dual_type = fg::proving::dual_bound<typename known::relaxed>;
    fg::random_source random{{1}};
    int failed = 0;
    for (int trial = 0; trial < TRIALS; ++trial) {
        const Net net = trials::network<Net>(random);
        const auto region = fg::proving::converted<float>(trials::box<12>(random));
        const auto x = trials::probes(net, region, random)[random.below(40)];
        const known model(net);
        typename known::state at{}, at_x{};
        fg::steps budget = fg::unlimited;
        model.begin(at, region);
        model.begin_at(at_x, x);
        REQUIRE((model.propagate(at, budget) && model.relax(at_x, budget)));

        const auto dual = std::make_unique<dual_type>(), at_point = std::make_unique<dual_type>();
        dual->begin(model.graph, at.graph);
        at_point->begin(model.graph, at_x.graph);
        for (std::size_t value = 12; value < dual_type::size; ++value) {
            auto& unit = (*dual)[value];
            for (auto& mix : unit.mixes) mix.value = sign * random.uniform(0.0, 1.0);
            const fg::interval own = (*at_point)[value].range;
            const double cut = unit.choices.cut;
            if (!unit.choices.is_unstable || own.contains(cut) || random.below(2) == 0) continue;
            dual->set_range(model.graph, at.graph, value,
                            own.low > cut ? fg::interval{cut, unit.range.high}
                                          : fg::interval{unit.range.low, cut});
            unit.multipliers[own.low > cut ? 0 : 1].value = sign * trials::scale(random, -3, 1);
        }
        const std::size_t output = random.below(3);
        const double weight = random.uniform(-1.0, 1.0);
        dual->add_weight(dual_type::size - 3 + output, weight);
        const auto bound = dual->bound(model.graph, at.graph);
        failed += !(trials::height(bound, x) <=
                    static_cast<long double>(weight) * static_cast<long double>(net(x)[output]));
    }
    return failed;
}

} // namespace

TEMPLATE_TEST_CASE("any mixes and multipliers give a bound, and negative ones do not", "", wide, mixed) {
    CHECK(dual_failures<TestType>(1) == 0);
    CHECK(dual_failures<TestType>(-1) > TRIALS / 20);
}

TEST_CASE("splitting units agrees with exhaustive search, on any number of threads") {
    using fg::output;
    fg::random_source random{{2}};
    int needed_cuts = 0;
    for (int trial = 0; trial < TRIALS / 10; ++trial) {
        const auto net = of_two_sums(trials::network<wide>(random, -0.2, 0));
        const double least = least_on_grid(net, [](const auto& y) { return std::fmax(y[0], y[1] - y[2]); });
        const double width = fg::bounds(net, cube, fg::budget{1}).magnitude();
        const auto above = [](double limit) { return output<0> > limit || output<1> - output<2> > limit; };

        const auto holds = fg::prove(net, cube, above(least - width / 50), fg::budget{20'000});
        REQUIRE(holds.proved());
        needed_cuts += holds.boxes > 20;
        const auto fails = fg::prove(net, cube, above(least + width / 1000), fg::budget{20'000});
        REQUIRE(fails.refuted());
        const auto y = fg::cast<double>(net(fails.counterexample.input));
        REQUIRE(std::fmax(y[0], y[1] - y[2]) <= least + width / 1000);
        REQUIRE(fails.counterexample.input ==
                trials::held<float>(cube, fg::cast<double>(fails.counterexample.input)));
        REQUIRE_FALSE(fg::prove(net, cube, above(least), fg::budget{500}).proved());

        REQUIRE(
            fg::host::prove(net, cube, above(least - width / 50), fg::host::threads{3}, fg::budget{SIZE_MAX})
                .proved());
        REQUIRE(fg::host::prove(net, cube, above(least + width / 1000), fg::host::threads{3},
                                fg::budget{SIZE_MAX})
                    .refuted());
    }
    CHECK(needed_cuts > TRIALS / 50);
}

TEST_CASE("ranges that are tightened by cuts of their own still hold every value") {
    using net = fg::network<fg::input<12>, fg::dense<24, fg::relu>, fg::dense<24, fg::relu>,
                            fg::dense<8, fg::relu>, fg::dense<3>>;
    fg::random_source random{{5}};
    const auto model = of_two_sums(trials::network<net>(random, -0.3, -0.3));
    const double least = least_on_grid(model, [](const auto& y) { return y[0]; });
    const auto job = fg::proving::search_job(model, cube, fg::output<0> > least - 1e-3, fg::budget{SIZE_MAX});
    auto at = job.start();
    auto& search = at.progress.units;
    while (!job.done(at) && (search.tightenings < 2 || search.end > 0)) {
        job.advance(at, 1);
        if (search.end == 0) search.allowance = 0;
    }
    REQUIRE(search.tightenings == 2);

    const auto exact = std::make_unique<decltype(search.dual)>();
    typename fg::proving::bounded_model<net>::state at_x{};
    int escaped_narrower = 0;
    for (int trial = 0; trial < TRIALS; ++trial) {
        fg::vector<float, 12> x{};
        for (std::size_t i = 0; i < 12; ++i)
            x[i] = i < 2 ? std::fmin(std::fmax(random.uniform(-0.3F, 0.3F), -0.25F), 0.25F) : x[i % 2];
        if (x != trials::held<float>(at.current.region, fg::cast<double>(x))) continue;
        fg::steps budget = fg::unlimited;
        job.goal.model.begin_at(at_x, x);
        job.goal.model.relax(at_x, budget);
        exact->begin(job.goal.model.graph, at_x.graph);
        for (std::size_t value = 12; value < exact->size; ++value) {
            const fg::interval range = search.dual[value].range, own = (*exact)[value].range;
            if (own.high < range.low || own.low > range.high) FAIL("a value escapes");
            escaped_narrower += value > 60 && own.low > range.high - range.width() / 20;
        }
    }
    CHECK(escaped_narrower > 0);
}

TEST_CASE("a search that is divided at every chance leaves nothing out") {
    fg::random_source random{{3}};
    int parts = 0;
    for (int trial = 0; trial < TRIALS / 10; ++trial) {
        const auto net = of_two_sums(trials::network<wide>(random, -0.2, 0));
        const double least = least_on_grid(net, [](const auto& y) { return std::fmax(y[0], y[1] - y[2]); });
        const double limit = least - (trial % 2) * fg::bounds(net, cube, fg::budget{1}).magnitude() / 50;
        const auto job = fg::proving::search_job(
            net, cube, fg::output<0> > limit || fg::output<1> - fg::output<2> > limit, fg::budget{500});
        std::vector states{job.start()};
        bool is_proved = true;
        for (int turn = 0; !states.empty(); ++turn, ++parts) {
            auto part = states.back();
            for (states.pop_back(); !job.done(part); job.advance(part, 1))
                if (turn < 20 && states.size() < 20 && job.can_divide(part))
                    job.divide(part, states.emplace_back(part));
            is_proved = is_proved && job.answer(part).proved();
        }
        REQUIRE(is_proved == (trial % 2 == 1));
    }
    CHECK(parts > TRIALS / 5);
}

TEST_CASE("a time limit that has passed leaves the first box") {
    fg::random_source random{{4}};
    const auto net = trials::network<wide>(random, -0.2, 0);
    const fg::host::time_limit none{0};
    const auto range = fg::host::bounds(net, cube, none);
    CHECK((range.problem == fg::proof_problem::time && range[0] == fg::bounds(net, cube, fg::budget{1})[0]));
    const double limit = range[0].low + range[0].width() / 100;
    const auto late =
        fg::host::prove(net, cube, fg::output<0> > limit || fg::output<1> - fg::output<2> > 1e9, none);
    CHECK((late.problem == fg::proof_problem::time && late.boxes == 1));
}

TEST_CASE("the compiler splits units with the bits of a native search") {
    using net = fg::network<fg::input<34>, fg::dense<17, fg::relu>, fg::dense<2, fg::relu>, fg::dense<1>>;
    static constexpr auto model = net::random({3});
    constexpr auto region = fg::around(fg::vector<double, 34>{}, 0.25);
    constexpr double limit = 0.8 * fg::bounds<model, region, fg::budget{1}>().magnitude();
    constexpr auto property = fg::output<0>.within(-limit, limit);
    constexpr auto found = fg::prove<model, region, property, fg::budget{12}>();
    auto same = region;
    const volatile double zero = 0;
    same.low[0] += zero;
    CHECK(found.boxes > 1);
    CHECK(found == fg::prove(model, same, property, fg::budget{12}));
}
