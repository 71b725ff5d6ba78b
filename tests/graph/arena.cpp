#include <catch.hpp>
#include <foregone/graph/arena.hpp>
#include <foregone/math/random.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace fg = foregone;

namespace {

constexpr std::size_t depth = 12;
using wiring = fg::wiring<depth>;

wiring random_wiring(fg::random_source& random, bool skips) {
    wiring wires{5, {}};
    for (std::size_t layer = 0; layer < depth; ++layer) {
        wires.layers[layer] = {1 + random.below(60), 1, {layer}};
        if (!skips) continue;
        if (random.below(4) == 0) wires.layers[layer].from[0] = random.below(layer + 1);
        if (random.below(3) == 0)
            wires.layers[layer].from[wires.layers[layer].arity++] = random.below(layer + 1);
    }
    return wires;
}

/// Runs the layers on paper: each writes its number into its cells, and must find those of its inputs intact.
bool nothing_is_overwritten(const wiring& wires, const fg::arena<depth>& plan) {
    std::vector<std::size_t> cells(plan.size);
    for (std::size_t layer = 0; layer < depth; ++layer) {
        for (std::size_t i = 0; i < wires.size(layer + 1) && layer + 1 < depth; ++i)
            cells.at(plan.offsets[layer + 1] + i) = layer + 1;
        for (std::size_t k = 0; k < wires.layers[layer].arity; ++k) {
            const std::size_t signal = wires.layers[layer].from[k];
            for (std::size_t i = 0; i < wires.size(signal) && signal > 0; ++i)
                if (cells.at(plan.offsets[signal] + i) != signal) return false;
        }
    }
    return true;
}

} // namespace

TEST_CASE("a chain takes its widest two neighbours, which greedy placement can miss") {
    fg::random_source random{fg::seed{1}};
    int greedy_was_worse = 0;
    for (int trial = 0; trial < 500; ++trial) {
        const wiring wires = random_wiring(random, false);
        std::size_t widest = 0;
        for (std::size_t signal = 2; signal < depth; ++signal)
            widest = std::max(widest, wires.size(signal - 1) + wires.size(signal));
        REQUIRE(fg::plan_from_two_ends(wires).size == widest);
        greedy_was_worse += fg::plan_greedily(wires).size > widest;
    }
    CHECK(greedy_was_worse > 0);
}

TEST_CASE("no plan overwrites a signal that is still needed, and either can be the smaller") {
    fg::random_source random{fg::seed{2}};
    int greedy_wins = 0, two_ends_win = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const wiring wires = random_wiring(random, true);
        const auto greedy = fg::plan_greedily(wires), two_ends = fg::plan_from_two_ends(wires);
        REQUIRE(nothing_is_overwritten(wires, greedy));
        REQUIRE(nothing_is_overwritten(wires, two_ends));
        greedy_wins += greedy.size < two_ends.size;
        two_ends_win += two_ends.size < greedy.size;
    }
    CHECK((greedy_wins > 0 && two_ends_win > 0));
}

TEST_CASE("a cut is a signal that no connection skips") {
    // Layer 3 adds signals 3 and 1, and layer 4 adds 4 and 2: the two skips cross.
    constexpr fg::wiring<6> wires{
        1, {{1, 1, {0}}, {1, 1, {1}}, {1, 1, {2}}, {1, 2, {3, 1}}, {1, 2, {4, 2}}, {1, 1, {5}}}};
    const std::size_t cuts[] = {0, 1, 1, 1, 1, 5}, last_readers[] = {0, 3, 4, 3, 4, 5};
    for (std::size_t signal = 0; signal < 6; ++signal) {
        CHECK(wires.last_cut(signal) == cuts[signal]);
        CHECK(wires.last_reader(signal) == last_readers[signal]);
        CHECK(wires.in_line(signal) == (signal == 0 || signal == 5));
    }
}
