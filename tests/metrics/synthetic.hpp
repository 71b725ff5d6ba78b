#pragma once

/// Synthetic scores with many ties, and models that pass them on as their outputs.

#include <foregone/data.hpp>
#include <foregone/model.hpp>

#include <cstddef>
#include <cstdint>

namespace fg = foregone;

template <std::size_t Width>
inline constexpr auto copier = [] {
    fg::network<fg::input<Width>, fg::dense<Width>> model{};
    fg::matrix<float, Width, Width> identity{};
    for (std::size_t u = 0; u < Width; ++u) identity(u, u) = 1;
    return decltype(model){fg::inputs_by_units(identity, fg::vector<float, Width>{})};
}();

enum class marking : unsigned char { one_class, bits };

/// Each score is 0 to 5 eighths, and 3 more for a class that the row has. The numbers are those of the C
/// standard's example of `rand` from the seed 7, so that scikit-learn could be given the same rows.
template <std::size_t Width>
constexpr fg::dataset<double, 60, Width, Width> noisy_scores(std::uint32_t kinds,
                                                             marking marks = marking::one_class) {
    fg::dataset<double, 60, Width, Width> data{};
    std::uint32_t state = 7;
    const auto next = [&] {
        state = (state * 1'103'515'245 + 12'345) & 0x7FFF'FFFF;
        return state >> 16;
    };
    for (auto& row : data.rows) {
        for (double& score : row.inputs.cells) score = next() % 6;
        const std::uint32_t kind = next() % kinds;
        for (std::size_t c = 0; c < Width; ++c) {
            const bool has = marks == marking::bits ? (kind >> c) % 2 == 1 : kind == (Width == 1 ? 1 : c);
            row.targets[c] = has ? 1 : 0;
            row.inputs[c] = (row.inputs[c] + (has ? 3 : 0)) / 8;
        }
    }
    return data;
}
