#include <foregone/data/written.hpp>
#include <foregone/train.hpp>

#include "synthetic.hpp"

#include <catch.hpp>

#include <cfenv>
#include <cmath>
#include <limits>
#include <vector>

namespace {

using regressor = fg::network<fg::input<3>, fg::dense<12, fg::relu>, fg::dense<1>>;
using problem = fg::training_problem;

double bowl(const fg::vector<double, 3>& x) { return x[0] * x[0] + x[1]; }

const synthetic<3> clean{200, -1, 1, bowl};
const synthetic<3> unseen{100, -1, 1, bowl, fg::seed{2}};

} // namespace

TEST_CASE("scale, offset and a constant column do no harm") {
    const auto in_raw_units = [](synthetic<3> data) {
        for (auto& row : data.rows) {
            row.inputs = {1e7 + std::round(200 * row.inputs[0]), 1e-20 * row.inputs[1], 42};
            row.targets[0] = 101'325 + 500 * row.targets[0];
        }
        return data;
    };
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const auto result = fg::train<regressor>(in_raw_units(clean), fg::seed{seed});
        REQUIRE(result);
        CHECK(fg::r_squared(result.model, in_raw_units(unseen)) > 0.98);
        CHECK(result.model({1e7F, 0, 42}) == result.model({1e7F, 0, -5000}));
    }
}

TEST_CASE("the defaults suit a wide network too") {
    using wide = fg::network<fg::input<3>, fg::dense<300, fg::relu>, fg::dense<150, fg::relu>, fg::dense<1>>;
    const auto result = fg::train<wide>(clean);
    REQUIRE(result);
    CHECK(fg::r_squared(result.model, unseen) > 0.98);
}

TEST_CASE("a constant target is given exactly") {
    const synthetic<3> flat{40, -1, 1, [](auto&) { return 7.5; }};
    CHECK(fg::largest_error(fg::train<regressor>(flat).model, flat) == 0);
}

TEST_CASE("a ReLU output never starts dead") {
    const synthetic<3> ramp{100, -1, 1, [](auto& x) { return 900 * std::fmax(0, x[0] - x[1]); }};
    using net = fg::network<fg::input<3>, fg::dense<4, fg::relu>, fg::dense<1, fg::relu>>;
    for (std::uint64_t seed = 1; seed <= 20; ++seed)
        CHECK(fg::r_squared(fg::train<net>(ramp, fg::seed{seed}).model, ramp) > 0.98);
}

TEST_CASE("start weights keep their scale, and a trained model keeps its scaling") {
    const auto start = regressor::random();
    CHECK(fg::train(start, clean, fg::epochs{0}).model == start);

    const auto first = fg::train<regressor>(clean, fg::adam{}, fg::epochs{2}).model;
    const auto second = fg::train(first, unseen).model;
    CHECK(second.layer<0>() == first.layer<0>());
    CHECK(second.layer<3>() == first.layer<3>());
    CHECK(fg::rmse(second, clean) < fg::rmse(first, clean) / 2);
}

TEST_CASE("frozen layers stay as they are") {
    const auto start = fg::train<regressor>(clean, fg::adam{}, fg::epochs{1}).model;
    const auto head = fg::train(start, clean, fg::frozen<0>{}, fg::weight_decay{0.01}).model;
    CHECK(head.layer<1>() == start.layer<1>());
    CHECK(fg::rmse(head, clean) < fg::rmse(start, clean));
    const auto body = fg::train(start, clean, fg::frozen<1>{}, fg::restarts{1}).model;
    CHECK(body.layer<2>() == start.layer<2>());
    CHECK(fg::rmse(body, clean) < fg::rmse(start, clean));
}

TEST_CASE("Huber loss resists outliers") {
    auto spoilt = clean;
    for (std::size_t i = 0; i < spoilt.size(); i += 20) spoilt.rows[i].targets[0] += 20;
    CHECK(fg::rmse(fg::train<regressor>(spoilt, fg::huber{0.05}).model, unseen) <
          fg::rmse(fg::train<regressor>(spoilt).model, unseen) / 5);
}

TEST_CASE("early stopping keeps the epoch that was best on the validation rows") {
    fg::random_source random{fg::seed{3}};
    const synthetic<3> noisy{24, -1, 1, [&](auto& x) { return bowl(x) + random.uniform(-1.0, 1.0); }};
    std::vector<fg::progress> seen;
    const auto result = fg::train(regressor::random(), noisy, fg::epochs{5000}, fg::early_stopping{unseen, 7},
                                  fg::on_epoch{[&](fg::progress now) { seen.push_back(now); }});
    REQUIRE(seen.size() > 8);
    REQUIRE(seen.size() < 5000);
    const double best = seen[seen.size() - 8].validation_loss;
    for (const fg::progress& each : seen) CHECK(each.validation_loss >= best);
    CHECK(std::abs(fg::loss(result.model, unseen) - best) < 1e-5);
    CHECK(seen.back().epoch == seen.size());
}

TEST_CASE("restarts solve XOR from every seed, and one start does not") {
    using net = fg::network<fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>>;
    int plain = 0, restarted = 0, from_weights = 0;
    for (std::uint64_t number = 1; number <= 100; ++number) {
        const fg::seed seed{number};
        const auto solves = [](const auto& result) {
            return fg::largest_error(result.model, xor_table) < 0.1;
        };
        plain += solves(fg::train<net>(xor_table, seed));
        restarted += solves(fg::train<net>(xor_table, seed, fg::restarts{}));
        from_weights += solves(fg::train(net::random(seed), xor_table, seed, fg::restarts{}, fg::sgd{0.01},
                                         fg::sum_of_squares{}, fg::epochs{3000}));
    }
    CHECK(plain < 100);
    CHECK(restarted == 100);
    CHECK(from_weights == 100);
}

TEST_CASE("divergence is a status, comes before any overflow, and keeps good weights") {
    using deep = fg::network<fg::input<3>, fg::dense<8, fg::leaky_relu>, fg::dense<8>, fg::dense<8, fg::relu>,
                             fg::dense<8, fg::elu>, fg::dense<1>>;
    using in_double =
        fg::basic_network<double, fg::input<3>, fg::dense<8>, fg::dense<8, fg::relu>, fg::dense<1>>;
    fg::random_source random{fg::seed{9}};
    int diverged = 0;
    const auto attempt = [&](const auto& start, auto method) {
        std::feclearexcept(FE_ALL_EXCEPT);
        const auto result = fg::train(start, unseen, method, fg::epochs{6}, fg::batch{1 + random.below(100)});
        CHECK(std::fetestexcept(FE_OVERFLOW | FE_INVALID) == 0);
        if (result || result.problem == problem::dead_output) return;
        ++diverged;
        CHECK(result.problem == problem::diverged);
        CHECK((result.epoch >= 1 && result.epoch <= 6));
        CHECK(fg::rmse(result.model, unseen) < 3 * fg::rmse(start, unseen));
    };
    for (int trial = 0; trial < 100; ++trial) {
        const double rate = std::pow(10, random.uniform(-1.0, 6.0));
        const fg::seed seed{random.bits()};
        attempt(regressor::random(seed), fg::sgd{rate, 0.9});
        attempt(deep::random(seed), fg::sgd{rate});
        attempt(deep::random(seed), fg::adam{rate});
        attempt(in_double::random(seed), fg::sgd{rate});
    }
    CHECK(diverged > 330);
}

TEST_CASE("bad data and bad options are statuses that name the place") {
    auto data = clean;
    data.rows[6].inputs[1] = std::numeric_limits<double>::quiet_NaN();
    auto result = fg::train<regressor>(data);
    CHECK((result.problem == problem::input_out_of_range && result.row == 7 && result.column == 2));

    data.rows[2].targets[0] = 1e300;
    result = fg::train<regressor>(data);
    CHECK((result.problem == problem::target_out_of_range && result.row == 3));

    data.rows.clear();
    CHECK(fg::train<regressor>(data).problem == problem::no_rows);
    CHECK(fg::train<regressor>(clean, fg::adam{-1}, fg::epochs{1}).problem == problem::bad_option);
}

TEST_CASE("the result depends on neither slices nor tiles") {
    const fg::from_scratch<regressor> origin;
    const auto run = [&]<fg::tiling Tiles>(fg::steps budget) {
        using job = fg::training_job<fg::from_scratch<regressor>, synthetic<3>, Tiles, fg::epochs, fg::batch>;
        return fg::run_whole(job{origin, clean, fg::epochs{4}, fg::batch{45}}, budget).model;
    };
    const auto whole = run.operator()<fg::tiling{32}>(fg::unlimited);
    CHECK(run.operator()<fg::tiling{32}>(1) == whole);
    CHECK(run.operator()<fg::tiling{7}>(30'000) == whole);
}

TEST_CASE("an autoencoder finds the two numbers behind five columns of unlike scales") {
    fg::dataset<double, 200, 5, 1> readings{};
    fg::random_source random{fg::seed{3}};
    for (auto& row : readings.rows) {
        const double a = random.uniform(-1.0, 1.0), b = random.uniform(-1.0, 1.0);
        row.inputs = {1000 + 50 * a, 0.01 * b, a + b, 3 * a - b, 20 - a + 4 * b};
    }
    const auto mirrored = fg::autoencoding(readings);
    const auto two = fg::train<fg::network<fg::input<5>, fg::dense<2, fg::tanh>, fg::dense<5>>>(mirrored);
    const auto one = fg::train<fg::network<fg::input<5>, fg::dense<1, fg::tanh>, fg::dense<5>>>(mirrored);
    CHECK(fg::r_squared(two.model, mirrored) > 0.99);
    CHECK(fg::r_squared(one.model, mirrored) < 0.7);
}
