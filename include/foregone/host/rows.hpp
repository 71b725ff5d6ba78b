#pragma once

/// Rows for the target's compiler to check a model on, as a header. It need not read the whole file, or split
/// it again.

#include <foregone/data/dataset.hpp>
#include <foregone/host/dataset.hpp>
#include <foregone/host/literals.hpp>
#include <foregone/host/numbers.hpp>
#include <foregone/host/write_file.hpp>

#include <charconv>
#include <cmath>
#include <cstddef>
#include <string>

namespace foregone::host {

namespace detail {

/// Exact, in hexadecimal unless it is whole. The suffix keeps it so under -fsingle-precision-constant.
inline std::string number_literal(double number) {
    std::string code = std::signbit(number) ? "-" : "";
    if (number == std::trunc(number) && std::abs(number) < 1e9 && (number != 0 || code.empty()))
        return spelled(number, std::chars_format::fixed);
    return code.append("0x").append(spelled(std::abs(number), std::chars_format::hex)).append("L");
}

template <class T, std::size_t Count>
std::string cells_code(const vector<T, Count>& row) {
    std::string code;
    for (const T cell : row.cells)
        code.append(code.empty() ? "{" : ", ").append(number_literal(static_cast<double>(cell)));
    return code + '}';
}

template <class Classes>
std::string classes_code(const Classes& classes) {
    std::string names;
    std::size_t letters = 0;
    if constexpr (spelled_classes<Classes>)
        for (std::size_t label = 0; label < classes.size(); ++label) {
            names += (label == 0 ? "" : ", ") + string_literal(classes[label]);
            letters += classes[label].size() + 1;
        }
    if (letters == 0) return "foregone::no_classes{}";
    return "foregone::class_list<" + std::to_string(classes.size()) + ", " + std::to_string(letters) +
           (classes.named ? ", true>{" : ", false>{") + names + '}';
}

} // namespace detail

/// Writes `name.hpp`, in which `name` is a constant data set of up to `most` rows, spread over all of `data`.
template <data_source Data>
void write_rows(const Data& data, const std::string& name, std::size_t most = 500) {
    const std::string path = name + ".hpp";
    if (!detail::is_identifier(name)) fail(path, "the rows' name must be a C++ identifier, such as held_out");
    const auto sample = detail::sample_of(data.size(), most);
    if (sample.empty()) fail(path, "there are no rows to write");

    const std::string classes = detail::classes_code(data.classes);
    std::string code =
        "#pragma once\n\n#include <foregone/data/classes.hpp>\n#include <foregone/data/dataset.hpp>\n\n"
        "// NOLINTBEGIN: a recipe wrote this\n"
        "inline constexpr foregone::dataset<double, " +
        std::to_string(sample.size()) + ", " + std::to_string(Data::inputs) + ", " +
        std::to_string(Data::targets) + ", decltype(" + classes + ")> " + name + "{{\n";
    for (const std::size_t at : sample) {
        const auto& row = data.rows[at];
        code += "    {" + detail::cells_code(row.inputs) + ", " + detail::cells_code(row.targets) + ", " +
                std::to_string(row.label) + "},\n";
    }
    const model_names names = column_names_of(data);
    const auto categorical = categorical_inputs_of(data);
    code += "}, " + classes + ", {" + std::to_string(names.inputs.fingerprint) + "}, {" +
            std::to_string(names.outputs.fingerprint) + "}, {{{";
    for (const auto word : categorical.words) code += std::to_string(word) + ',';
    write_file(code + "}}, {" + std::to_string(categorical.names.fingerprint) + "}}};\n// NOLINTEND\n", path);
}

} // namespace foregone::host
