#pragma once

/// The synthetic weights and rows that the checks run on.

#include <foregone/data/dataset.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/network.hpp>

#include <boost/hana/for_each.hpp>

#include <cstddef>

namespace foregone::detail {

/// Drawn weights, each moved a little, so that no bias is 0 and no scale is 1.
template <float_network Network, class T = typename Network::scalar>
constexpr Network sample_model() {
    Network model = Network::random();
    random_source random{seed{2}};
    boost::hana::for_each(model.layers, [&]<class Layer>(Layer& each) {
        if constexpr (has_parameters<Layer>)
            for (auto& row : each.parameters.rows)
                for (T& parameter : row) parameter += random.uniform(T(-0.25), T(0.25));
    });
    return model;
}

/// Numbers between −1 and 1.
template <class T, std::size_t Rows, std::size_t Columns>
constexpr matrix<T, Rows, Columns> sample_rows(seed start) {
    matrix<T, Rows, Columns> rows;
    random_source random{start};
    for (auto& row : rows.rows)
        for (T& cell : row) cell = random.uniform(T{-1}, T{1});
    return rows;
}

template <std::size_t Inputs, std::size_t Rows = 64>
constexpr dataset<double, Rows, Inputs, 1> sample_data() {
    const auto x = sample_rows<double, Rows, Inputs>(seed{3});
    dataset<double, Rows, Inputs, 1> data{};
    for (std::size_t r = 0; r < Rows; ++r) data.rows[r].inputs = x[r];
    return data;
}

} // namespace foregone::detail
