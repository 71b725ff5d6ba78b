#pragma once

/// Reads CSV into a string, so that a test states rows and faults alike in one line.

#include <foregone/data/csv.hpp>

#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace csv_reading {

namespace fg = foregone;

inline std::string fault(fg::csv_problem problem, std::size_t line, std::size_t column,
                         std::size_t file = 0) {
    return fg::csv_fault{problem}.message() + std::string(" at ") + std::to_string(line) + ":" +
           std::to_string(column) + (file > 0 ? " of file " + std::to_string(file) : "");
}

/// The rows as "inputs > targets class|", or the fault.
std::string written(const auto& result) {
    if (!result) return fault(result.problem, result.line, result.column, result.file);
    const auto* rows = result.data.rows;
    std::ostringstream out;
    for (std::size_t r = 0; r < result.data.size(); ++r) {
        for (const double input : rows[r].inputs) out << input << ' ';
        out << '>';
        for (const double target : rows[r].targets) out << ' ' << target;
        if (result.data.classes.size() > 0) out << ' ' << result.data.classes[rows[r].label];
        out << '|';
    }
    return out.str();
}

/// The text is copied so that nothing follows it.
template <std::size_t Inputs = 2, std::size_t Targets = 1>
std::string read(const std::string& text, const auto&... options) {
    const std::vector<char> exact(text.begin(), text.end());
    std::vector<fg::example<double, Inputs, Targets>> rows(fg::most_rows_in(text));
    return written(fg::read_csv({exact.data(), exact.size()}, rows, options...));
}

std::string read(const std::vector<std::string>& texts, const auto&... options) {
    std::vector<fg::example<double, 2, 1>> rows(fg::most_rows_in(texts));
    return written(fg::read_csv(texts, rows, options...));
}

inline std::string by_name(const std::string& text) { return read(text, std::string_view("kind")); }
inline std::string by_position(const std::string& text) { return read(text, fg::nth{-1}); }

inline constexpr const char* clean = "1.5 -2 > 1 dog|30 0.25 > 0 cat|";

} // namespace csv_reading
