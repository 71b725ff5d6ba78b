#pragma once

/// Where a data set came from, and errors that say so.

#include <foregone/data/csv/options.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/host/error.hpp>
#include <foregone/metrics/status.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace foregone::host {

/// An input or a target in one file. Without a header it has no name, and a file's own class has no column.
struct source_column {
    std::size_t number = 0;
    std::string name;
};

struct source_file {
    std::string path;
    std::vector<source_column> fields; ///< the inputs, and then the targets

    /// Makes the inputs the targets too.
    void mirror(std::size_t inputs) {
        fields.resize(2 * inputs);
        for (std::size_t i = 0; i < inputs; ++i) fields[inputs + i] = fields[i];
    }

    /// "log.csv:12:3", as far as the line and the column are known.
    [[nodiscard]] std::string place(std::size_t line = 0, std::size_t column = 0) const {
        std::string text = path;
        if (line > 0) text.append(":").append(std::to_string(line));
        if (line > 0 && column > 0) text.append(":").append(std::to_string(column));
        return text;
    }
};

struct provenance {
    std::vector<source_file> files;
    std::vector<csv::origin> rows;
};

namespace detail {

/// What a message about a column begins with.
inline std::string about(const source_column& column) {
    if (!column.name.empty()) return std::string("column \"").append(column.name).append("\": ");
    return column.number > 0 ? std::string("column ").append(std::to_string(column.number)).append(": ") : "";
}

/// Data that was not read from files has only rows and columns.
template <data_source Data>
const provenance* source_of(const Data& data) {
    if constexpr (requires { data.source->files; }) return data.source.get();
    return nullptr;
}

/// The inputs of a window come from one field for each channel. Both count from 0.
template <data_source Data>
std::size_t field_of(std::size_t column) {
    if constexpr (requires { Data::channels; })
        return column < Data::inputs ? column % Data::channels : column - Data::inputs + Data::channels;
    return column;
}

template <data_source Data>
std::string target_name(const Data& data, std::size_t target) {
    const provenance* const source = source_of(data);
    const std::string name =
        source != nullptr ? source->files[0].fields[field_of<Data>(Data::inputs + target)].name : "";
    return name.empty() ? std::string("output ").append(std::to_string(target + 1)) : name;
}

/// Rows and fields count from 1, and are 0 where none applies.
[[noreturn]] inline void fail_at(const provenance* source, std::size_t row, std::size_t field,
                                 const std::string& cause) {
    if (source == nullptr)
        fail(row > 0 ? std::string("row ").append(std::to_string(row)) : "recipe",
             about({field, ""}) + cause);
    const csv::origin origin = row > 0 ? source->rows[row - 1] : csv::origin{};
    const source_file& file = source->files[origin.file];
    const source_column column =
        field > 0 && field <= file.fields.size() ? file.fields[field - 1] : source_column{};
    fail(file.place(origin.line, column.number), about(column) + cause);
}

/// What the `column` of a status counts depends on its problem.
template <data_source Data>
[[noreturn]] void fail_on(const Data& data, const training_status& status) {
    using enum training_problem;
    std::string subject;
    std::size_t field = 0;
    if (status.epoch > 0) subject.append("epoch ").append(std::to_string(status.epoch)).append(": ");
    if (status.problem == dead_output) {
        subject.append("output ").append(std::to_string(status.column)).append(": ");
    } else if (status.problem == unknown_class) {
        if constexpr (spelled_classes<decltype(data.classes)>)
            subject.append("class \"").append(data.classes[status.column - 1]).append("\": ");
    } else if (status.problem == outputs_do_not_fit) {
        subject = std::to_string(Data::targets) + " target columns and " +
                  std::to_string(data.classes.size()) + " classes: ";
    } else if (status.problem == target_out_of_range || status.problem == target_not_resolved) {
        field = Data::inputs + (status.column <= Data::targets ? status.column : 1);
    } else {
        field = status.column;
    }
    fail_at(source_of(data), status.row, field > 0 ? field_of<Data>(field - 1) + 1 : 0,
            subject + status.message());
}

} // namespace detail

} // namespace foregone::host
