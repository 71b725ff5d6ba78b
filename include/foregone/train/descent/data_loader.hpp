#pragma once

/// Rows of data as the layers that learn see them: rounded, and already through the layers before those.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/math/shuffle.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/train/setup/scaled_targets.hpp>

#include <cstddef>

namespace foregone {

/// How many rows, spread evenly over the data, stand for all of it in a quick look.
constexpr std::size_t sample_size(const data_source auto& data) {
    return data.size() < 32 ? data.size() : 32;
}

/// A sample of the targets is taken inside one slice, so it has fewer rows where they are very wide.
template <float_network Model>
constexpr std::size_t target_sample_size(const data_source auto& data) {
    constexpr std::size_t most = 2 + 2048 / Model::outputs;
    return sample_size(data) < most ? sample_size(data) : most;
}

/// The targets of one row of that sample, as the fitted layers should give them.
template <float_network Model, class T = typename Model::scalar>
constexpr vector<T, Model::outputs> sample_targets(const Model& model, const data_source auto& data,
                                                   const target_code<Model::outputs>& code, std::size_t row) {
    return fitted_targets(model, code, data.rows[row * data.size() / target_sample_size<Model>(data)]);
}

template <float_network Model, class T = typename Model::scalar>
constexpr vector<T, Model::outputs> sample_mean(const Model& model, const data_source auto& data,
                                                const target_code<Model::outputs>& code) {
    vector<T, Model::outputs> mean{};
    const std::size_t size = target_sample_size<Model>(data);
    for (std::size_t r = 0; r < size; ++r) {
        const auto y = sample_targets(model, data, code, r);
        for (std::size_t u = 0; u < Model::outputs; ++u) FOREGONE_UNFLUSHED(mean.cells[u] += y.cells[u]);
    }
    for (T& sum : mean) FOREGONE_UNFLUSHED(sum /= static_cast<T>(size));
    return mean;
}

/// `First` is the first layer that learns. What comes before it never changes, so a feed that `Remembers`
/// works each row out only once.
template <float_network Model, std::size_t First, data_source Data, bool Remembers = false>
class feed {
public:
    using inputs = vector<typename Model::scalar, Model::graph::wires.size(First)>;
    using targets = vector<typename Model::scalar, Model::outputs>;

    constexpr feed(const Model& model, const Data& data, const target_code<Model::outputs>& code)
        : model_(model), data_(data), code_(code) {}

    /// `count` rows from `first` on, of the shuffled data if there is an `order`.
    constexpr void load(const shuffle* order, std::size_t first, std::size_t count, auto& x, auto& y) {
        if constexpr (Remembers)
            for (std::size_t r = 0; r < count; ++r) {
                const std::size_t row = order != nullptr ? (*order)[first + r] : first + r;
                if (!known_[row]) work_out(row, x_[row], y_[row]), known_[row] = true;
                x[r] = x_[row], y[r] = y_[row];
            }
        else
            for (std::size_t r = 0; r < count; ++r)
                work_out(order != nullptr ? (*order)[first + r] : first + r, x[r], y[r]);
    }

    constexpr void work_out(std::size_t row, inputs& x, targets& y) const {
        x = through_layers<0, First>(model_, cast<typename Model::scalar>(data_.rows[row].inputs));
        y = fitted_targets(model_, code_, data_.rows[row]);
    }

private:
    static constexpr std::size_t remembered = [] {
        if constexpr (Remembers)
            return Data::size();
        else
            return 1;
    }();

    const Model& model_;
    const Data& data_;
    const target_code<Model::outputs>& code_;
    bool known_[remembered]{};
    inputs x_[remembered];
    targets y_[remembered];
};

} // namespace foregone
