// Training with no options, on synthetic tables whose truth is known.
#include <foregone/train.hpp>

#include "synthetic.hpp"

#include <catch.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace {

using fg::dense, fg::relu;
using regressor = fg::network<fg::input<6>, dense<16, relu>, dense<1>>;
using classifier = fg::network<fg::input<6>, dense<16, relu>, dense<1, fg::sigmoid>>;
using inputs = fg::vector<double, 6>;

double plane(const inputs& x) { return x[0] - x[1] + x[2]; } // Its variance is 1.

/// The chance of a fault, which is 1.6% on average.
double risk(const inputs& x) { return 1 / (1 + std::exp(7 - 8 * x[0] * x[1])); }

synthetic<6> with_noise(std::size_t rows, double deviation, std::uint64_t seed) {
    fg::random_source random{fg::seed{~seed}};
    const double reach = deviation * std::numbers::sqrt3;
    return {rows, -1, 1, [&](auto& x) { return plane(x) + random.uniform(-reach, reach); }, fg::seed{seed}};
}

synthetic<6> faults(std::size_t rows, std::uint64_t seed) {
    fg::random_source random{fg::seed{~seed}};
    return {rows, -1, 1, [&](auto& x) { return random.uniform(0.0, 1.0) < risk(x) ? 1.0 : 0.0; },
            fg::seed{seed}};
}

template <class Net>
std::vector<fg::progress> epochs_of(const auto& data) {
    std::vector<fg::progress> seen;
    REQUIRE(fg::train<Net>(data, fg::on_epoch{[&](fg::progress now) { seen.push_back(now); }}));
    return seen;
}

} // namespace

TEST_CASE("four periods of a sine are learnt") {
    const auto waves = [](auto& x) { return std::sin(4 * std::numbers::pi * x[0]); };
    using net = fg::network<fg::input<1>, dense<32, relu>, dense<32, relu>, dense<1>>;
    const auto result = fg::train<net>(synthetic<1>{1500, -1, 1, waves});
    CHECK(fg::r_squared(result.model, synthetic<1>{300, -1, 1, waves, fg::seed{2}}) > 0.99);
}

TEST_CASE("few noisy rows are not learnt by heart") {
    // Least squares, which knows that the truth is a plane, would miss it by a variance of 7/32.
    const synthetic<6> truth{500, -1, 1, plane, fg::seed{99}};
    double guarded = 0, unguarded = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const auto rows = with_noise(40, 1, seed);
        guarded += fg::r_squared(fg::train<regressor>(rows).model, truth) / 10;
        unguarded += fg::r_squared(fg::train<regressor>(rows, fg::weight_decay{0}).model, truth) / 10;
    }
    CHECK(guarded > 0.7);
    CHECK(unguarded < 0.3);
}

TEST_CASE("nor are they when a model is trained further") {
    const auto model = fg::train<regressor>(with_noise(500, 1, 1)).model;
    const synthetic<6> truth{500, -1, 1, plane, fg::seed{99}};
    CHECK(fg::r_squared(fg::train(model, with_noise(40, 1, 2)).model, truth) > 0.7);
}

TEST_CASE("a truth table is learnt by heart") {
    synthetic<6> parity{64, 0, 1, [](auto&) { return 0.0; }};
    for (std::size_t r = 0; r < 64; ++r) {
        for (std::size_t bit = 0; bit < 6; ++bit)
            parity.rows[r].inputs[bit] = static_cast<double>(r >> bit & 1);
        parity.rows[r].targets[0] = static_cast<double>((r ^ r >> 1 ^ r >> 2 ^ r >> 3) & 1);
    }
    CHECK(fg::largest_error(fg::train<regressor>(parity).model, parity) < 0.1);
}

TEST_CASE("many rows settle in few epochs") {
    CHECK(epochs_of<regressor>(with_noise(3000, 0.3, 1)).size() <= 9);
    CHECK(epochs_of<regressor>(with_noise(50'000, 0.3, 1)).size() <= 5);
}

TEST_CASE("the epochs that progress announces only grow, and are all run") {
    const auto seen = epochs_of<classifier>(faults(1000, 1));
    for (std::size_t i = 1; i < seen.size(); ++i) REQUIRE(seen[i].epochs >= seen[i - 1].epochs);
    CHECK(seen.front().epochs < seen.size());
    CHECK(seen.back().epochs == seen.size());
}

TEST_CASE("a rare class gets its true probability, and weights multiply its odds") {
    const auto rows = faults(8000, 1);
    const synthetic<6> truth{4000, -1, 1, risk, fg::seed{2}};
    // Over the rows: the mean of what a model gives and of what it should, and the mean distance between
    // them.
    const auto compare = [&](const auto& model, double weight) {
        fg::vector<double, 3> sums{};
        for (const auto& row : truth.rows) {
            const double odds = weight * row.targets[0] / (1 - row.targets[0]), wanted = odds / (1 + odds);
            const auto given = static_cast<double>(model(row.inputs)[0]);
            sums = sums + fg::vector{given, wanted, std::abs(given - wanted)};
        }
        CHECK(sums[0] == Approx(sums[1]).epsilon(0.2));
        CHECK(sums[2] < 0.6 * sums[1]); // The best constant is off by nearly the mean itself.
    };
    compare(fg::train<classifier>(rows).model, 1);
    compare(fg::train<classifier>(rows, fg::class_weights{1, 10}).model, 10);
}

TEST_CASE("balanced weights make a small class count as much as a large one") {
    // The inputs tell nothing, so the best answer is the classes' weighted shares.
    fg::dataset<double, 40, 1, 3> rows{};
    for (std::size_t r = 0; r < rows.size(); ++r) rows.rows[r].targets[r < 30 ? 0 : r < 38 ? 1 : 2] = 1;
    using net = fg::network<fg::input<1>, dense<3, fg::softmax>>;
    const auto shares = [&](auto... options) {
        return fg::train<net>(rows, fg::full_batch, options...).model({0});
    };
    CHECK(shares()[2] == Approx(0.05).margin(0.002));
    CHECK(shares(fg::class_weights{})[2] == Approx(1.0 / 3).margin(0.002));
    CHECK(shares(fg::class_weights{1, 5, 25}, fg::epochs{300})[2] == Approx(50.0 / 120).margin(0.002));
    CHECK(fg::train<net>(rows, fg::class_weights{1, -1, 1}).problem == fg::training_problem::bad_option);
}

TEST_CASE("targets that are probabilities are not taken for noise") {
    const auto share = [](auto& x) { return 0.5 + 0.1 * plane(x); };
    const auto model = fg::train<classifier>(synthetic<6>{100, -1, 1, share}).model;
    CHECK(fg::r_squared(model, synthetic<6>{200, -1, 1, share, fg::seed{2}}) > 0.99);
}

TEST_CASE("where a run settles does not depend on slices or tiles") {
    const fg::from_scratch<regressor> origin;
    const auto rows = with_noise(100, 0.1, 1);
    const fg::training_job<fg::from_scratch<regressor>, synthetic<6>, fg::tiling{7}> job{origin, rows};
    CHECK(fg::run_whole(job, 1).model == fg::train<regressor>(rows).model);
}
