#pragma once

/// A C file as a list of definitions, of which only those that are used get written. So the code for a layer
/// adds whole sets of routines and all of its tables, and need not track which it calls.

#include <foregone/host/c/code.hpp>
#include <foregone/host/error.hpp>
#include <foregone/host/literals.hpp>
#include <foregone/math/floating.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace foregone::host::c99 {

/// Constants in flash. Along an axis on which they do not vary, they are stored once.
struct table {
    string name;
    std::size_t rows = 1, columns = 1;
    std::vector<string> cells;

    static table of(const string& everywhere) { return {{}, 1, 1, {everywhere}}; }

    /// An expression for a cell: a literal, if the subscripts allow.
    string operator()(const subscript& row, const subscript& column) const {
        const subscript down = rows > 1 ? row : 0, across = columns > 1 ? column : 0;
        if (down.parts.empty() && across.parts.empty())
            return cells[static_cast<std::size_t>((down * columns + across).offset)];
        return "READ(" + name + axes(down, across) + ')';
    }

    string operator[](const subscript& column) const { return (*this)(0, column); }

    [[nodiscard]] string axes(const subscript& row, const subscript& column) const {
        return (rows > 1 ? element("", row) : "") + (columns > 1 ? element("", column) : "");
    }
};

/// Initialisers, in lines of a readable length.
inline string wrapped(const string* first, std::size_t count) {
    string text;
    for (std::size_t at = 0, line = 0; at < count; ++at) {
        const bool full = text.size() - line + first[at].size() > 100;
        if (full) line = text.size();
        append(text, full ? ",\n" : ", ", first[at]);
    }
    return text;
}

inline constexpr char flash_macros[] =
    R"(/* An AVR keeps constants in flash only if told, and reads them with instructions of their own. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define IN_FLASH PROGMEM
#define READ(cell) __extension__({ \
    union { unsigned char bytes[sizeof(cell)]; __typeof__(cell) value; } read = {{pgm_read_byte(&(cell))}}; \
    if (sizeof read > 1) memcpy_P(read.bytes, &(cell), sizeof read); \
    read.value; })
#else
#define IN_FLASH
#define READ(cell) (cell)
#endif)";

/// Without it, the model would give wrong outputs on an Arduino Mega.
inline constexpr char beyond_avr[] = R"(#ifdef __AVR__
#error "the weights take over 64 KB, where an AVR cannot read them; quantise the model, or make it smaller"
#endif)";

inline constexpr char unroll_macro[] = R"(/* Keeps the variables of a short loop in registers. */
#if defined(__GNUC__) && __GNUC__ >= 8 && (!defined(__OPTIMIZE_SIZE__) || defined(__ARM_FP))
#define UNROLL _Pragma("GCC unroll 16")
#else
#define UNROLL
#endif)";

class source_file {
public:
    explicit source_file(string name)
        : name_(std::move(name)), definitions_{{"IN_FLASH", flash_macros}, {"UNROLL", unroll_macro}} {}

    /// Definitions with an empty line between them, each behind those that it uses. The name of one is its
    /// last word before a bracket, = or ;. A second of the same name is dropped.
    void add(std::string_view code) {
        for (std::size_t end = 0; end != string::npos; code.remove_prefix(std::min(end, code.size()))) {
            code.remove_prefix(code.find_first_not_of('\n'));
            end = code.find("\n\n");
            const std::size_t stop =
                code.find_first_of("([{=;", code.starts_with("/*") ? code.find("*/") : 0);
            define(words_of(code.substr(0, stop)).back(), string(code.substr(0, end)));
        }
    }

    /// Of the numbers `cell(row, column)`, in their own type.
    table constants(const string& name, std::size_t rows, std::size_t columns, const auto& cell) {
        using number = decltype(cell(rows, columns));
        table made{name, rows, columns, {}};
        for (std::size_t at = 0; at < rows * columns; ++at) {
            const number each = cell(at / columns, at % columns);
            if constexpr (std::floating_point<number>)
                if (!math::is_finite(each)) fail(name_, "a number of " + name + " is not finite");
            made.cells.push_back(literal(each));
        }
        return stored(std::move(made), type_name<number>(), sizeof(number));
    }

    table constants(const string& name, std::size_t count, const auto& cell) {
        return constants(name, 1, count, [&](std::size_t, std::size_t at) { return cell(at); });
    }

    /// The same for a routine that takes the array itself, or an index that it has worked out. It gives the
    /// name.
    string array(const string& name, std::size_t count, const auto& cell) {
        std::vector<string> cells;
        cells.reserve(count);
        for (std::size_t at = 0; at < count; ++at) cells.push_back(literal(cell(at)));
        define_array(name, type_name<decltype(cell(count))>(), element("", count),
                     wrapped(cells.data(), count), count * sizeof cell(count));
        return name;
    }

    /// The code, behind all that it needs. One pass from the last definition to the first finds those.
    [[nodiscard]] string with_definitions(const string& code) const {
        std::set<string> used;
        string whole;
        std::size_t bytes = 0;
        const auto keep = [&](const string& text) {
            for (string& word : words_of(text)) used.insert(std::move(word));
            whole.insert(0, whole.empty() ? text : text + "\n\n");
        };
        keep(code);
        for (std::size_t at = definitions_.size(); at-- > 0;)
            if (const definition& each = definitions_[at]; used.contains(each.name))
                keep(each.code), bytes += each.bytes;
        if (bytes > 65'000) keep(beyond_avr); // The vectors of interrupts lie before them.
        return whole;
    }

private:
    struct definition {
        string name, code;
        std::size_t bytes = 0; ///< of constants
    };

    string name_;
    std::vector<definition> definitions_;

    void define(const string& name, const string& code, std::size_t bytes = 0) {
        for (const definition& earlier : definitions_)
            if (earlier.name == name) return;
        definitions_.push_back({name, code, bytes});
    }

    /// The identifiers outside comments.
    static std::vector<string> words_of(std::string_view code) {
        std::vector<string> words;
        for (std::size_t at = 0, end = 0; at < code.size(); at = std::max(end, at + 1)) {
            if (code[at] == '/' && code[at + 1] == '*') at = code.find("*/", at);
            for (end = at; end < code.size() && detail::is_word_letter(code[end]);) ++end;
            if (end > at && !detail::is_digit(code[at])) words.emplace_back(code.substr(at, end - at));
        }
        return words;
    }

    table stored(table made, const string& type, std::size_t cell_bytes) {
        std::vector<string>& cells = made.cells;
        bool rows_differ = false, columns_differ = false;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            rows_differ |= cells[at] != cells[at % made.columns];
            columns_differ |= cells[at] != cells[at - at % made.columns];
        }
        if (!rows_differ) made.rows = 1;
        for (std::size_t row = 0; row < made.rows && !columns_differ; ++row)
            cells[row] = cells[row * made.columns];
        if (!columns_differ) made.columns = 1;

        string values;
        const std::size_t row_length =
            rows_differ && columns_differ ? made.columns : made.rows * made.columns;
        for (std::size_t first = 0; first < made.rows * made.columns; first += row_length)
            append(values, ",\n",
                   fill(rows_differ && columns_differ ? "{$1}" : "$1", {wrapped(&cells[first], row_length)}));
        define_array(made.name, type, made.axes(made.rows, made.columns), values,
                     made.rows * made.columns * cell_bytes);
        return made;
    }

    void define_array(const string& name, const string& type, const string& sizes, const string& values,
                      std::size_t bytes) {
        define(name, fill("static const $1 $2$3 IN_FLASH = {\n    $4\n};", {type, name, sizes, values}),
               bytes);
    }
};

} // namespace foregone::host::c99
