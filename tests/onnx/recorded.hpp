#pragma once

/// Comparing a model with the outputs that ONNX Runtime recorded for it.

#include <catch.hpp>
#include <foregone/math/vector.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

using table = std::vector<std::vector<double>>;

inline std::string read_file(const std::string& path) {
    std::ifstream file{path, std::ios::binary};
    REQUIRE(file.is_open());
    return {std::istreambuf_iterator<char>{file}, {}};
}

inline table read_table(const std::string& csv) {
    std::istringstream lines{csv.substr(csv.find('\n') + 1)};
    table rows;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells{line};
        rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(std::stod(cell));
    }
    return rows;
}

/// The largest difference from the recorded outputs, as a share of the largest of those.
template <class Model>
double relative_error(const Model& model, const std::string& csv) {
    const table rows = read_table(csv);
    REQUIRE(rows.size() >= 4);
    double error = 0;
    double scale = 0;
    for (const std::vector<double>& row : rows) {
        REQUIRE(row.size() == Model::inputs + Model::outputs);
        foregone::vector<double, Model::inputs> x;
        std::copy_n(row.begin(), Model::inputs, x.begin());
        const auto y = model(x);
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            const double difference = std::abs(static_cast<double>(y[u]) - row[Model::inputs + u]);
            error = std::isnan(difference) ? HUGE_VAL : std::max(error, difference);
            scale = std::max(scale, std::abs(row[Model::inputs + u]));
        }
    }
    return error / scale;
}
