#pragma once

/// Data sets on the heap.

#include <foregone/data/dataset.hpp>
#include <foregone/data/split.hpp>
#include <foregone/host/error.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace foregone::host {

/// A `data_view` that keeps its rows alive, so it goes wherever a view does. Copies share the rows.
template <class View>
struct dataset : View {
    std::shared_ptr<const void> storage;
    std::string source;
};

template <class View>
struct split_datasets {
    dataset<View> train, test;
};

template <class View, class Rule = stratified>
[[nodiscard]] split_datasets<View> split(const dataset<View>& data, const Rule& rule = {}) {
    const auto rows =
        std::make_shared<std::vector<example<double, View::inputs, View::targets>>>(data.size());
    const auto parts = foregone::split(data, *rows, rule);
    if (!parts) fail(data.source, "the split leaves a part empty");
    return {{parts.train, rows, data.source}, {parts.test, rows, data.source}};
}

namespace detail {

/// Up to `most` of so many rows, in order: one drawn from each of as many equal stretches. A fixed stride
/// could keep step with the data, and see only one class.
inline std::vector<std::size_t> sample_of(std::size_t rows, std::size_t most) {
    std::vector<std::size_t> sample(std::min(rows, most));
    random_source random{seed{}};
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const std::size_t first = i * rows / sample.size(), end = (i + 1) * rows / sample.size();
        sample[i] = first + random.below(end - first);
    }
    return sample;
}

std::string target_name(const auto&, std::size_t u) { return "output " + std::to_string(u + 1); }
[[noreturn]] void fail_on(const auto& data, const auto& status) { fail(data.source, status.message()); }
} // namespace detail

} // namespace foregone::host
