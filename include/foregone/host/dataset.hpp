#pragma once

/// Data sets on the heap, and others that are made of their rows.

#include <foregone/anomaly/normal_rows.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/data/split.hpp>
#include <foregone/host/provenance.hpp>
#include <foregone/math/random.hpp>
#include <foregone/support/slicing.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <vector>

namespace foregone::host {

/// A `data_view` that keeps its rows alive, so it goes wherever a view does. Copies share the rows.
template <class View>
struct dataset : View {
    std::shared_ptr<const void> storage;
    std::shared_ptr<const provenance> source;
};

template <class View>
struct split_datasets {
    dataset<View> train, test;
};

namespace detail {

template <std::size_t Inputs, std::size_t Targets>
auto new_rows(std::size_t count, const std::string& path) {
    try {
        return std::make_shared<std::vector<example<double, Inputs, Targets>>>(count);
    } catch (const std::bad_alloc&) {
        fail(path, "there is no memory for its " + std::to_string(count) + " rows");
    }
}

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

} // namespace detail

/// The parts of `foregone::split`, in storage of their own.
template <class View, any_split_rule Rule = stratified>
[[nodiscard]] split_datasets<View> split(const dataset<View>& data, const Rule& rule = {}) {
    const provenance& all = *data.source;
    const auto rows = detail::new_rows<View::inputs, View::targets>(data.size(), all.files[0].path);
    const auto parts = foregone::split(data, *rows, rule);
    if (!parts)
        fail(all.files[0].path, "splitting its " + std::to_string(data.size()) +
                                    " rows leaves a part empty; a share is between 0 and 1, by_group needs "
                                    "two groups, and each group of holding_out must have rows");

    const auto train = std::make_shared<provenance>(provenance{all.files, {}}),
               test = std::make_shared<provenance>(*train);
    const auto follow = [&](std::size_t row, foregone::detail::part goes) {
        if (goes != foregone::detail::neither_part)
            (goes == foregone::detail::test_part ? test : train)->rows.push_back(all.rows[row]);
    };
    run_whole(foregone::detail::splitting<View, Rule, decltype(follow)>{data, rule, follow});
    return {{parts.train, rows, train}, {parts.test, rows, test}};
}

/// The rows of one class, with their inputs as their targets, for an autoencoder.
template <class View>
[[nodiscard]] auto normal_rows(const dataset<View>& data, const auto& normal) {
    const auto source = std::make_shared<provenance>(provenance{data.source->files, {}});
    const std::size_t label = foregone::detail::find_class(data.classes, normal);
    for (std::size_t r = 0; r < data.size(); ++r)
        if (data.rows[r].label == label) source->rows.push_back(data.source->rows[r]);
    if (source->rows.empty()) fail(source->files[0].path, message_of(training_problem::no_such_class));
    for (source_file& file : source->files) {
        const std::vector<source_column> fields = file.fields;
        file.fields.clear();
        for (std::size_t i = 0; i < View::inputs; ++i)
            file.fields.push_back(fields[detail::field_of<View>(i)]);
        file.mirror(View::inputs);
    }

    const auto rows =
        detail::new_rows<View::inputs, View::inputs>(source->rows.size(), source->files[0].path);
    const auto view = foregone::normal_rows(data, *rows, normal);
    return dataset<std::remove_const_t<decltype(view)>>{view, rows, source};
}

} // namespace foregone::host
