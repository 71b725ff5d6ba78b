#include <foregone/train.hpp>

#include "../synthetic.hpp"

#include <catch.hpp>

#include <cmath>

namespace {

using line = fg::network<fg::input<2>, fg::dense<1>>;
using problem = fg::training_problem;

/// The first input is t, from 0 to 1 in 120 steps. The second input and the target are functions of the step.
template <class S = double>
fg::dataset<S, 121, 2, 1> ramp(auto second, auto target) {
    fg::dataset<S, 121, 2, 1> data{};
    for (int step = 0; step <= 120; ++step) data.rows[step] = {{step / 120.0, second(step)}, {target(step)}};
    return data;
}

double t(int step) { return step / 120.0; }
double unix_time(int step) { return 1.7e9 + step; }
double about_a_third(int step) { return step % 2 == 0 ? 0.3 : 0.1 + 0.2; }

} // namespace

TEST_CASE("a column that differs only in its last bit is constant") {
    const auto ignores_it = [](const auto& data) {
        const auto result = fg::train<line>(data);
        REQUIRE(result);
        for (const float supply : {0.3F, 0.3001F, 0.31F})
            CHECK(std::abs(result.model({0.5F, supply})[0] - 0.5F) < 1e-4F);
    };
    ignores_it(ramp(about_a_third, t));
    ignores_it(ramp<float>([](int step) { return step % 2 == 0 ? 0.3F : std::nextafter(0.3F, 1.0F); }, t));
    CHECK(fg::train<line>(ramp(t, about_a_third)).model({1e6F, 0})[0] == 0.3F);
}

TEST_CASE("a column that float cannot resolve is named") {
    const auto names = [](const fg::training_status& status, problem kind, std::size_t column) {
        return status.problem == kind && status.column == column;
    };
    CHECK(names(fg::train<line>(ramp(unix_time, t)), problem::input_not_resolved, 2));
    CHECK(names(fg::train<line>(ramp(t, unix_time)), problem::target_not_resolved, 1));
    CHECK(names(fg::train<line>(ramp([](int step) { return 1e-40 * step; }, t)), problem::input_not_resolved,
                2));
    CHECK(names(fg::train(line::random(), ramp(unix_time, t)), problem::input_not_resolved, 2));
    CHECK(names(fg::train(line::random(), ramp(t, unix_time)), problem::target_not_resolved, 1));

    const auto in_double =
        fg::train<fg::basic_network<double, fg::input<2>, fg::dense<1>>>(ramp(unix_time, t));
    CHECK(fg::largest_error(in_double.model, ramp(unix_time, t)) < 1e-4);
}

TEST_CASE("rounding that does no harm is no error") {
    const auto exact = ramp([](int step) { return 1e7 + step % 5; }, [](int step) { return step % 5; });
    CHECK(fg::largest_error(fg::train<line>(exact).model, exact) < 1e-3);

    const auto over_months = fg::train<line>(ramp([](int step) { return 1.7e9 + 86'400.0 * step; }, t));
    REQUIRE(over_months);
    CHECK(fg::train(over_months.model, ramp(unix_time, t)));
}
