#pragma once

/// Reading CSV files of any size. The reader is that of data/; this gives it files and storage.

#include <foregone/data/csv.hpp>
#include <foregone/host/dataset.hpp>
#include <foregone/host/files.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace foregone::host {

/// The data of `foregone::read_csv`, with the same options, for a `Net` of as many inputs.
template <class Net, std::size_t Targets = 1>
[[nodiscard]] auto read_csv(const file_name& path, const auto&... options) {
    const std::string text = read_file(path);
    const auto rows =
        std::make_shared<std::vector<example<double, Net::inputs, Targets>>>(most_rows_in(text));
    const auto read = foregone::read_csv(text, *rows, options...);
    if (!read)
        fail(path + ':' + std::to_string(read.line) + ':' + std::to_string(read.column), read.message());
    return dataset<decltype(read.data)>{read.data, rows, path};
}

} // namespace foregone::host
