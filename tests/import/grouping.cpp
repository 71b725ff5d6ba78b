// However a plan branches, its layers compute what its operations do one by one.

#include <catch.hpp>
#include <foregone/io/import/grouping.hpp>
#include <foregone/io/import/parameters.hpp>
#include <foregone/layers/dense.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <random>
#include <vector>

namespace fg = foregone;
using namespace fg::importer;

namespace {

using row = fg::vector<double, 2>;
using numbers = std::array<double, 32>;

/// Signals of two columns, whose constants are anywhere among the `numbers`.
plan random_plan(std::mt19937& random) {
    const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
    constexpr operation::kinds kinds[] = {operation::shift,   operation::multiply, operation::divide,
                                          operation::product, operation::activate, operation::add};
    constexpr planned_activation activations[] = {{planned_activation::tanh, 0, 0},
                                                  {planned_activation::clip, -1, 0.5},
                                                  {planned_activation::clip, 0, 2}};
    plan model{};
    model.inputs = 2;
    for (int length = 1 + below(16); model.length < length;) {
        const int any = below(model.length + 1);
        const operation::kinds kind = kinds[below(6)];
        const tensor operand{
            encoding::float64, 0, 8 * below(28), 2, {{kind == operation::product ? 2 : 1, 16}, {2, 8}}};
        model.output = model.append({.kind = kind,
                                     .from = {below(4) == 0 ? below(model.length + 1) : model.length, any},
                                     .operand = operand,
                                     .factor = 1,
                                     .activation = activations[below(3)]});
    }
    return model;
}

double activated(const planned_activation& f, double z) {
    return f.kind == planned_activation::tanh   ? std::tanh(z)
           : f.kind == planned_activation::clip ? std::clamp(z, f.first, f.second)
                                                : z;
}

row run_operations(const plan& model, const numbers& file, row input) {
    std::vector<row> signals{input};
    for (int i = 0; i < model.length; ++i) {
        const operation& each = model.operations[i];
        const row x = signals[static_cast<std::size_t>(each.from[0])],
                  y = signals[static_cast<std::size_t>(each.from[1])];
        const double* const k = &file[static_cast<std::size_t>(each.operand.offset / 8)];
        row& z = signals.emplace_back();
        for (std::size_t c = 0; c < 2; ++c)
            z[c] = each.kind == operation::shift      ? x[c] + k[c]
                   : each.kind == operation::multiply ? x[c] * k[c]
                   : each.kind == operation::divide   ? x[c] / k[c]
                   : each.kind == operation::product  ? x[0] * k[c] + x[1] * k[2 + c]
                   : each.kind == operation::add      ? x[c] + y[c]
                                                      : activated(each.activation, x[c]);
    }
    return signals.back();
}

row run_layers(const layer_list& list, const numbers& file, row input) {
    const file_pair<char> files{{reinterpret_cast<const char*>(file.data()), sizeof file}, {}};
    std::vector<row> signals{input};
    for (int i = 0; i < list.depth; ++i) {
        const planned_layer& each = list.layers[i];
        row p[3]{};
        if (each.has_parameters()) {
            const layer_reader<fg::dense_layer<double, 2, 2, fg::linear>, double, char, const char*> reader{
                files, list, each, files[0].first};
            auto folded = fg::run_whole(reader);
            for (int r = 0; r < 3; ++r) reader.read_row(folded, r, p[r], folded.found);
        }
        const row x = signals.at(static_cast<std::size_t>(each.from[0])),
                  y = signals.at(static_cast<std::size_t>(each.from[1]));
        row& a = signals.emplace_back();
        for (std::size_t c = 0; c < 2; ++c)
            a[c] = activated(each.activation,
                             each.kind == planned_layer::dense ? x[0] * p[0][c] + x[1] * p[1][c] + p[2][c]
                             : each.kind == planned_layer::standardise ? (x[c] - p[0][c]) * p[1][c]
                             : each.kind == planned_layer::rescale     ? x[c] * p[1][c] + p[0][c]
                             : each.kind == planned_layer::add         ? x[c] + y[c]
                                                                       : x[c]);
    }
    return signals.back();
}

/// The kinds of the layers that some operations become. Each reads the one before it, and a join also
/// `second`.
std::vector<planned_layer::kinds> kinds_after(const std::vector<operation::kinds>& operations, int second) {
    plan model{};
    model.inputs = 2;
    for (const operation::kinds kind : operations)
        model.output = model.append({.kind = kind,
                                     .from = {model.length, second},
                                     .operand = {encoding::float32, 0, 0, 1, {{2, 4}}}});
    const layer_list list = group(model);
    std::vector<planned_layer::kinds> kinds;
    std::transform(list.layers, list.layers + list.depth, std::back_inserter(kinds),
                   [](const planned_layer& each) { return each.kind; });
    return kinds;
}

} // namespace

TEST_CASE("grouping and folding keep the meaning of random graphs") {
    std::mt19937 random{1};
    int folded = 0;
    for (int trial = 0; trial < 2'000; ++trial) {
        numbers file;
        for (double& k : file)
            k = (random() % 2 == 0 ? 1 : -1) * (0.5 + static_cast<double>(random() % 100) / 100);
        const plan model = random_plan(random);
        const layer_list list = group(model);
        const row expected = run_operations(model, file, {0.3, -0.7}),
                  found = run_layers(list, file, {0.3, -0.7});
        if (!(std::abs(found[0] - expected[0]) + std::abs(found[1] - expected[1]) < 1e-9))
            FAIL("trial " << trial);
        folded += std::any_of(list.layers, list.layers + list.depth,
                              [](const planned_layer& each) { return each.last - each.first > 1; });
    }
    CHECK(folded > 500);
}

TEST_CASE("an offset keeps a layer of its own wherever raw inputs or outputs pass through a join") {
    using enum operation::kinds;
    using kind = planned_layer;
    CHECK(kinds_after({product, add, shift, product}, 0) ==
          std::vector{kind::dense, kind::add, kind::standardise, kind::dense});
    CHECK(kinds_after({product, add, shift, product}, 1) == std::vector{kind::dense, kind::add, kind::dense});
    CHECK(kinds_after({product, shift, shift, concatenate}, 0) ==
          std::vector{kind::dense, kind::rescale, kind::concatenate});
    CHECK(kinds_after({product, shift, shift, concatenate, product}, 0) ==
          std::vector{kind::dense, kind::concatenate, kind::dense});
}
