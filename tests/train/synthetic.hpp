#pragma once

/// Synthetic data whose size is known only at run time, and what else the tests of training share.

#include <foregone/data/dataset.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/activations.hpp>

#include <cstddef>
#include <vector>

namespace fg = foregone;

template <std::size_t Inputs, std::size_t Targets = 1>
struct synthetic {
    using scalar = double;
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t targets = Targets;

    std::vector<fg::example<double, Inputs, Targets>> rows;
    fg::no_classes classes;

    /// Inputs are uniform from `low` to `high`, and `truth` gives their targets.
    synthetic(std::size_t count, double low, double high, auto truth, fg::seed start = {}) : rows(count) {
        fg::random_source random{start};
        for (auto& row : rows) {
            for (double& x : row.inputs) x = random.uniform(low, high);
            row.targets = {truth(row.inputs)};
        }
    }

    [[nodiscard]] std::size_t size() const { return rows.size(); }
};

/// A layer of fixed features, which has no `backward`.
struct squares {
    template <class T, std::size_t Inputs>
    struct layer {
        using scalar = T;
        using activation = fg::linear;
        static constexpr std::size_t inputs = Inputs, outputs = Inputs, multiply_accumulates = Inputs;

        static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
            for (std::size_t r = 0; r < rows; ++r)
                for (std::size_t u = 0; u < outputs; ++u) z[r][u] = x[r][u] * x[r][u];
        }
    };
};

inline constexpr fg::dataset<double, 4, 2, 1> xor_table{
    {{{0, 0}, {0}}, {{0, 1}, {1}}, {{1, 0}, {1}}, {{1, 1}, {0}}}};
