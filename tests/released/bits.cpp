// The bits that users' models have today. No specification fixes them, so these sums were recorded from the
// library itself. A change that moves one changes someone's results, and belongs in docs/changelog.md.
#include <catch.hpp>
#include <foregone/foregone.hpp>
#include <iris_csv.hpp>

#include <bit>
#include <cstdint>

namespace fg = foregone;
using fg::dense, fg::input, fg::relu;

namespace {

struct checksum {
    fg::crc32 crc;

    void add(double value) {
        const auto bits = std::bit_cast<std::uint64_t>(value);
        crc.add(static_cast<std::uint32_t>(bits));
        crc.add(static_cast<std::uint32_t>(bits >> 32));
    }
};

std::uint32_t outputs_on(const auto& model, const auto& data) {
    checksum sum;
    for (const auto& row : data.rows)
        for (const auto output : model(row.inputs)) sum.add(static_cast<double>(output));
    return sum.crc.value();
}

std::uint32_t bounds_around(const auto& model, const auto& centre) {
    checksum sum;
    for (const fg::interval range : fg::bounds(model, fg::around(centre, 0.25), fg::budget{20}).ranges) {
        sum.add(range.low);
        sum.add(range.high);
    }
    return sum.crc.value();
}

using sums = fg::vector<std::uint32_t, 4>;

/// Of the float model and of its int8 form: the outputs, and the proved bounds.
sums sums_of(const auto& model, const auto& data) {
    const auto quantized = fg::quantize(model, data);
    REQUIRE(quantized);
    return {outputs_on(model, data), bounds_around(model, data.rows[0].inputs), outputs_on(quantized, data),
            bounds_around(quantized, data.rows[0].inputs)};
}

constexpr auto species = fg::read_csv<iris_csv, "species">();
constexpr auto widths = fg::read_csv<iris_csv, fg::nth{4}, fg::ignoring{"species"}>();

} // namespace

TEST_CASE("a classifier") {
    using net = fg::network<input<4>, dense<8, relu>, dense<3, fg::softmax>>;
    CHECK(sums_of(fg::train<net>(species, fg::adam{0.03}, fg::epochs{20}, fg::batch{16}).model, species) ==
          sums{0x11298790, 0x0aa2a01f, 0x5eb1e077, 0xce03968d});
}

TEST_CASE("a regressor in double, with a frozen layer") {
    using net = fg::basic_network<double, input<3>, dense<6, fg::tanh>, dense<17, fg::leaky_relu>, dense<1>>;
    const auto result =
        fg::train<net>(widths, fg::sgd{0.01, 0.9}, fg::epochs{20}, fg::batch{16}, fg::frozen<0>{});
    CHECK(sums_of(result.model, widths) == sums{0xd88813ca, 0xd1313ca0, 0xf8e30736, 0x99b4a349});
}

TEST_CASE("drawn weights, through the other activations") {
    using net = fg::network<input<4>, dense<9, fg::elu>, fg::rescale<fg::relu6>, dense<5, fg::sigmoid>,
                            dense<3, fg::log_softmax>>;
    CHECK(sums_of(net::random(fg::seed{5}), species) == sums{0xb2fcac30, 0xc0f4024b, 0x11f9fcca, 0x91ca2a60});
}
