#pragma once

#include <catch.hpp>
#include <foregone/conformance.hpp>
#include <foregone/stream.hpp>

#include <cmath>
#include <cstring>
#include <vector>

namespace fg = foregone;
using fg::causal_padding, fg::conv1d, fg::dense, fg::dilation, fg::input, fg::network, fg::relu;
using fg::detail::sample_data, fg::detail::sample_model;

/// Twice, with a reset in the middle of a window. One sample is NaN, if the model takes floats.
template <class Stream, class Model>
void check_windows(Stream live, const Model& model, std::size_t hop) {
    using sample = typename Model::input_type;
    constexpr std::size_t channels = Stream::channels, length = Stream::length;
    fg::random_source random{fg::seed{hop}};
    for (int turn = 0; turn < 2; ++turn, live.reset()) {
        std::vector<sample> cells;
        for (std::size_t count = 1; count < 4 * length + 3; ++count) {
            fg::vector<sample, channels> next;
            for (sample& cell : next)
                cells.push_back(
                    cell = static_cast<sample>(std::is_integral_v<sample> ? random.uniform(-100.F, 100.F)
                                               : count == 2 * length      ? NAN
                                                                          : random.uniform(-1.F, 1.F)));
            const auto answer = live.push(next);
            REQUIRE(answer.has_value() == (count >= length && (count - length) % hop == 0));
            if (!answer) continue;
            fg::vector<sample, Model::inputs> window;
            std::memcpy(window.cells, &cells[cells.size() - Model::inputs], sizeof window);
            const auto expected = model(window);
            if constexpr (std::is_integral_v<sample>)
                REQUIRE(fg::predicted_class(*answer) == model.classify(window));
            for (std::size_t u = 0; u < Model::outputs; ++u)
                REQUIRE(
                    ((*answer)[u] == expected[u] || (std::isnan((*answer)[u]) && std::isnan(expected[u]))));
        }
    }
}
