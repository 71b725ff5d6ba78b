#pragma once

/// Rows of data as the layers that learn see them: rounded, and already through the layers before those.

#include <foregone/data/dataset.hpp>
#include <foregone/math/shuffle.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/train/setup/scaled_targets.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>

namespace foregone {

/// Gives signal `First` and the targets. What comes before that signal never changes, so with `Cached` rows,
/// which are all or none, it works each out only once.
template <float_network Model, std::size_t First, data_source Data, std::size_t Cached = 0>
class data_loader {
public:
    using inputs = vector<typename Model::scalar, Model::graph::wires.size(First)>;
    using targets = vector<typename Model::scalar, Model::outputs>;

    constexpr data_loader(const Model& model, const Data& data,
                          const target_encoding<Model::outputs>& encoding)
        : model_(model), data_(data), encoding_(encoding) {}

    /// `count` rows from `first` on, of the shuffled data if there is an `order`.
    constexpr void load(const shuffle* order, std::size_t first, std::size_t count, auto& x, auto& y) {
        if constexpr (Cached > 0)
            for (std::size_t r = 0; r < count; ++r) {
                const std::size_t row = order != nullptr ? (*order)[first + r] : first + r;
                if (!known_[row]) read(row, x_[row], y_[row]), known_[row] = true;
                x[r] = x_[row], y[r] = y_[row];
            }
        else
            for (std::size_t r = 0; r < count; ++r)
                read(order != nullptr ? (*order)[first + r] : first + r, x[r], y[r]);
    }

    constexpr void read(std::size_t row, inputs& x, targets& y) const {
        if constexpr (First == 1 && starts_with_standardise<Model>) {
            // The executor hands out pointers, and g++'s evaluator keeps 100 bytes for each access through
            // one.
            const inputs given[] = {cast<typename Model::scalar>(data_.rows[row].inputs)};
            inputs scaled[1];
            model_.template layer<0>().forward(given, scaled, 1);
            x = scaled[0];
        } else {
            x = through_layers<0, First>(model_, cast<typename Model::scalar>(data_.rows[row].inputs));
        }
        y = fitted_targets(model_, encoding_, data_.rows[row]);
    }

private:
    static constexpr std::size_t extent = Cached > 0 ? Cached : 1;

    const Model& model_;
    const Data& data_;
    const target_encoding<Model::outputs>& encoding_;
    bool known_[extent]{};
    inputs x_[extent];
    targets y_[extent];
};

} // namespace foregone
