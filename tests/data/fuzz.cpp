// A libFuzzer target for the CSV reader. Beside the sanitizers, it checks that whatever is accepted is sound,
// that a fault lies within the text, and that a number is what strtod makes of it.

#include <foregone/data/csv.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace fg = foregone;

namespace {

void require(bool condition) {
    if (!condition) std::abort();
}

template <std::size_t Inputs, std::size_t Targets>
void read(const auto& text, const auto&... options) {
    std::vector<fg::example<double, Inputs, Targets>> rows(fg::most_rows_in(text));
    const auto result = fg::read_csv(text, rows, options...);
    require(result.problem != fg::csv_problem::too_many_rows && result.line <= rows.size());
    require(bool(result) == (result.data.size() > 0));
    const auto& classes = result.data.classes;
    std::size_t filled = 0;
    for (std::size_t r = 0; r < result.data.size(); ++r) {
        for (const double input : rows[r].inputs) require(std::isfinite(input));
        for (const double target : rows[r].targets) require(std::isfinite(target));
        for (std::size_t i = 0; i < Inputs; ++i)
            if (result.data.categorical.has(i)) {
                const std::string_view name =
                    result.categories.name(i, static_cast<std::size_t>(rows[r].inputs[i]));
                require(!name.empty() && result.categories.find(i, name) == rows[r].inputs[i]);
            }
        filled += rows[r].filled.size();
        require(classes.size() == 0 ? rows[r].label == 0
                                    : classes.find(classes[rows[r].label]) == rows[r].label);
    }
    require(filled == result.data.missing.filled_cells);
}

void compare_with_strtod(const std::string& cell) {
    if (cell.find_first_not_of("0123456789+-.eE") != std::string::npos) return;
    char* end = nullptr;
    const double expected = std::strtod(cell.c_str(), &end);
    fg::example<double, 2, 1> rows[1];
    const bool accepted = bool(fg::read_csv("a,b,c\n.5," + cell + ",0.000000000000000\n", rows, "c"));
    require(accepted == (!cell.empty() && *end == 0 && std::isfinite(expected)));
    if (accepted)
        require(std::abs(std::bit_cast<std::int64_t>(expected) -
                         std::bit_cast<std::int64_t>(rows[0].inputs[1])) <= (cell.size() > 19 ? 1 : 0));
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    read<2, 1>(text, "y");
    read<1, 1>(text, fg::nth{-1});
    read<2, 2>(text);
    read<1, 2>(text, fg::targets_from{"y", fg::nth{3}}, fg::inputs_from{fg::nth{-2}});
    read<1, 1>(text, fg::nth{2}, fg::class_list{"a", "A", "1"}, fg::decimal_mark{','}, fg::csv_header{true});
    read<2, 1>(text, "y", fg::fill_missing{}, fg::drop_missing{-200}.in(fg::nth{1}));
    const std::size_t form_feed = std::min(text.find('\f'), size);
    const std::string_view files[] = {text.substr(0, form_feed), text.substr(form_feed)};
    read<2, 1>(files, "y");
    read<1, 1>(files, fg::file_classes{"a", "b"}, fg::recordings{fg::nth{-1}}, fg::ignoring{fg::nth{1}});
    compare_with_strtod(std::string(text.substr(0, text.find('\n'))));
    return 0;
}
