/// A network with a residual block and max pooling is trained, saved, quantised and proved, all by the
/// compiler.

#include <catch.hpp>
#include <foregone/foregone.hpp>

namespace fg = foregone;

namespace {

/// Synthetic windows of noise. Every other one has a spike somewhere, and the target 1.
constexpr auto windows = [] {
    fg::dataset<double, 32, 8, 1> data{};
    fg::random_source random{fg::seed{1}};
    for (std::size_t r = 0; r < data.size(); ++r) {
        for (double& sample : data.rows[r].inputs) sample = random.uniform(0.0, 0.25);
        if (r % 2 == 1) data.rows[r].inputs[r / 2 % 8] = data.rows[r].targets[0] = 1;
    }
    return data;
}();

using net = fg::network<fg::input<8>, fg::max_pool<4>, fg::residual<fg::dense<2, fg::relu>>,
                        fg::dense<1, fg::sigmoid>>;

constexpr auto model = fg::train<net, windows, fg::epochs{60}>();
constexpr auto file = fg::save<model>();
constexpr auto loaded = fg::load<fg::trained<net>, file>();
constexpr auto quantized = fg::quantize<loaded, windows>();
constexpr auto int8_file = fg::save<quantized>();

constexpr auto quiet = fg::around({0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125}, 0.125);
constexpr auto spike = fg::around({0.125, 0.125, 0.125, 0.125, 0.125, 1.0, 0.125, 0.125}, 0.1);

} // namespace

TEST_CASE("it learns to find a spike") {
    STATIC_REQUIRE(fg::accuracy<model, windows>() == 1);
    STATIC_REQUIRE(fg::accuracy<quantized, windows>() == 1);
}

TEST_CASE("both forms come back from their files") {
    STATIC_REQUIRE(loaded == model);
    STATIC_REQUIRE(fg::load<fg::int8_model_for<fg::trained<net>>, int8_file>() == quantized);
}

TEST_CASE("both are proved to tell noise from a spike") {
    STATIC_REQUIRE(fg::prove<model, quiet, (fg::output<0> < 0.5)>());
    STATIC_REQUIRE(fg::prove<model, spike, (fg::output<0> > 0.5)>());
    STATIC_REQUIRE(fg::prove<quantized, quiet, (fg::output<0> < 0.5)>());
    STATIC_REQUIRE(fg::prove<quantized, spike, (fg::output<0> > 0.5)>());
}
