#pragma once

/// Rows for the target's compiler to check a model on, as a header. It need not read the whole file, or split
/// it again.

#include <foregone/data/dataset.hpp>
#include <foregone/host/dataset.hpp>
#include <foregone/host/files.hpp>
#include <foregone/host/numbers.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>

namespace foregone::host {

namespace detail {

inline bool is_word_letter(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') ||
           ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
}

/// Any other byte than a letter or a digit is an escape of three octal digits, which nothing can extend.
inline std::string string_literal(std::string_view text) {
    std::string code = "\"";
    for (const char letter : text)
        if (const auto byte = static_cast<unsigned char>(letter); is_word_letter(letter))
            code += letter;
        else
            code += {'\\', static_cast<char>('0' + byte / 64), static_cast<char>('0' + byte / 8 % 8),
                     static_cast<char>('0' + byte % 8)};
    return code + '"';
}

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
    if (name.empty() || (name[0] >= '0' && name[0] <= '9') ||
        !std::all_of(name.begin(), name.end(), detail::is_word_letter))
        fail(path, "the rows' name must be a C++ identifier, such as held_out");
    const auto sample = detail::sample_of(data.size(), most);
    if (sample.empty()) fail(path, "there are no rows to write");

    const std::string classes = detail::classes_code(data.classes);
    std::string code =
        "#pragma once\n\n#include <foregone/data/classes.hpp>\n#include <foregone/data/dataset.hpp>\n\n"
        "inline constexpr foregone::dataset<double, " +
        std::to_string(sample.size()) + ", " + std::to_string(Data::inputs) + ", " +
        std::to_string(Data::targets) + ", decltype(" + classes + ")> " + name + "{{\n";
    for (const std::size_t at : sample) {
        const auto& row = data.rows[at];
        code += "    {" + detail::cells_code(row.inputs) + ", " + detail::cells_code(row.targets) + ", " +
                std::to_string(row.label) + "},\n";
    }
    const model_names names = column_names_of(data);
    write_file(code + "}, " + classes + ", {" + std::to_string(names.inputs.fingerprint) + "U}, {" +
                   std::to_string(names.outputs.fingerprint) + "U}};\n",
               path);
}

} // namespace foregone::host
