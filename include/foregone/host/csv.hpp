#pragma once

/// Reading CSV files of any size. The reader is that of data/; this gives it the files and the storage, and
/// turns its problems into errors.

#include <foregone/data/csv.hpp>
#include <foregone/data/windows/placing.hpp>
#include <foregone/host/dataset.hpp>
#include <foregone/host/files.hpp>
#include <foregone/host/literals.hpp>
#include <foregone/host/numbers.hpp>
#include <foregone/host/provenance.hpp>
#include <foregone/model/front.hpp>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace foregone::host {

/// In place of a target column: the rows of walk.csv are of the class "walk".
struct classes_from_file_names {};

/// Likewise, the rows of walk/monday.csv are of the class "walk".
struct classes_from_folder_names {};

namespace detail {

template <class... Columns>
void as_targets(const csv::columns<csv::role::target, Columns...>&);

/// How many targets an option chooses.
template <class Option>
constexpr std::size_t targets_chosen() {
    if constexpr (requires(const Option& option) { as_targets(option); })
        return Option::choices;
    else
        return std::is_convertible_v<const Option&, std::string_view> || std::is_same_v<Option, nth> ||
               csv::classes_of_files::includes<Option>;
}

inline std::string folder_name(const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().parent_path().filename().string();
}

template <class Option>
decltype(auto) for_reader(const Option& option, const file_names& paths) {
    if constexpr (std::is_same_v<Option, classes_from_file_names>) {
        std::vector<std::string> names;
        for (const std::string& path : paths) names.push_back(std::filesystem::path(path).stem().string());
        return file_classes{names};
    } else if constexpr (std::is_same_v<Option, classes_from_folder_names>) {
        std::vector<std::string> names;
        for (const std::string& path : paths) names.push_back(folder_name(path));
        return file_classes{names};
    } else {
        return (option);
    }
}

inline source_file describe(const std::string& path, std::string_view text, const csv::layout& schema) {
    std::vector<std::string> names(schema.cells + 1);
    schema.for_each_name(text, [&](std::size_t column, std::string_view name) { names[column] = name; });
    source_file file{path, {}};
    for (std::size_t field = 0; field < schema.inputs + schema.targets; ++field)
        file.fields.push_back({schema.column_of(field), names[schema.column_of(field)]});
    return file;
}

/// The reader knows only that the widths differ. The likeliest cause shows among the names.
inline std::string other_width(const source_file& file, std::size_t found, std::size_t wanted, bool samples) {
    constexpr std::size_t most_shown = 12;
    std::string text = "the network takes " + counted(wanted, samples ? "channel" : "input") +
                       ", and the file has " + std::to_string(found);
    for (std::size_t i = 0; i < std::min(found, most_shown) && !file.fields[i].name.empty(); ++i)
        text.append(i == 0 ? ": " : ", ")
            .append(file.fields[i].name)
            .append(i + 1 == most_shown && found > most_shown ? ", ..." : "");
    return text +
           (samples
                ? "; a column of times goes in fg::ignoring, and one of takes or sessions in fg::recordings"
                : "; change input<N>, or choose columns with fg::inputs_from or fg::ignoring");
}

/// Categories shape the network, so they must be in its type. This is the layer to write there.
inline std::string one_hot_code(const category_table& found) {
    std::string code = "fg::one_hot<";
    for (std::size_t k = 0; k < found.size(); ++k) {
        if (k == 0 || found.inputs[k] != found.inputs[k - 1])
            code.append(k == 0 ? "" : "}, ")
                .append("fg::categories{")
                .append(std::to_string(found.inputs[k]));
        code.append(", ").append(string_literal(found[k]));
    }
    return code + "}>";
}

template <class Net, bool Samples = false, class... Options>
auto read_files(const file_names& paths, const Options&... options) {
    constexpr std::size_t chosen = (targets_chosen<Options>() + ... + 0);
    constexpr std::size_t inputs = Net::inputs, targets = chosen > 0 ? chosen : inputs;
    std::vector<std::string> texts;
    for (const std::string& path : paths) texts.push_back(read_file(path));

    const auto settings = csv::settings_of(options...);
    const csv::whole_reading<std::vector<std::string>, std::remove_const_t<decltype(settings)>, inputs,
                             targets>
        tops{texts, settings, nullptr, 0};
    if (tops.first.fault.problem == csv_problem::none && tops.first.inputs != inputs)
        fail(source_file{paths[0], {}}.place(tops.first.top.line),
             other_width(describe(paths[0], texts[0], tops.first), tops.first.inputs, inputs, Samples));

    // A row has a separator for each input, which spares a file of blank lines the room for them.
    std::size_t capacity = 0;
    for (const std::string_view text : texts)
        capacity += std::min(most_rows_in(text), text.size() / inputs + 1);
    const auto rows = new_rows<inputs, targets>(capacity, paths[0]);
    const auto source = std::make_shared<provenance>();
    source->rows.resize(capacity);

    const auto read = foregone::read_csv(texts, *rows, options..., csv::origins{source->rows.data()});
    if (!read)
        fail(source_file{paths[read.file > 0 ? read.file - 1 : 0], {}}.place(read.line, read.column),
             about({read.line > 0 ? 0 : read.column, read.name}) +
                 (read.problem == csv_problem::undeclared_marker ? spelled(read.value) + ": " : "") +
                 read.message());

    source->rows.resize(read.data.size());
    for (std::size_t f = 0; f < paths.size(); ++f) {
        source_file& file = source->files.emplace_back(describe(paths[f], texts[f], tops.layout_of(f)));
        if (chosen == 0) file.mirror(inputs);
        file.fields.resize(inputs + targets);
    }
    for (std::size_t i = 0; i < inputs; ++i)
        if (read.data.categorical.has(i) && categories_at<Net>(i) == 0)
            fail_at(source.get(), 1, i + 1,
                    Samples ? message_of(window_problem::text_channel)
                            : "this input is text; leave it out with fg::ignoring, or after the network's "
                              "input<N> write " +
                                  one_hot_code(read.categories));
    return dataset<decltype(read.data)>{read.data, rows, source};
}

} // namespace detail

/// The data of `foregone::read_csv` with the same options, for a `Net` that takes its inputs. Text is
/// numbered by the network's categories.
template <class Net>
[[nodiscard]] auto read_csv(const file_names& paths, const auto&... options) {
    if constexpr (takes_categories<Net> && !(category_set<std::remove_cvref_t<decltype(options)>> || ...))
        return detail::read_files<Net>(paths, detail::for_reader(options, paths)..., categories_of<Net>);
    else
        return detail::read_files<Net>(paths, detail::for_reader(options, paths)...);
}

} // namespace foregone::host
