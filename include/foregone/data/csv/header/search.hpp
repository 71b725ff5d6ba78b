#pragma once

/// Finding where the table begins, below any title or comments, and what separates its cells.
///
/// Where columns are chosen by name, the table begins at the first line that has the `key`. Otherwise it
/// begins at the first line with a number, or at the names above that, so that no row can pass for a title.
///
/// The top of the file is read up to three times:
/// 1. For a table with tabs, semicolons or commas.
/// 2. Failing that, for one with spaces. These come last because every title has them.
/// 3. Without a key, for names further up: the first rows may hold units, or no number at all.

#include <foregone/data/csv/cells/number.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/header/line_summary.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace foregone::csv {

/// How far down the table may begin.
inline constexpr std::size_t most_lines_above = 200;
inline constexpr std::size_t most_bytes_above = 65'536;

struct table_start {
    line_summary top{};
    char separator = ',';
    csv_fault fault{};
    line_summary below{};
};

template <class Text>
struct table_search {
    scanner<Text> file; ///< With the separator 0, unless one is given.
    std::string_view key;

    enum class pass : unsigned char { punctuation, spaces, lines_above, finished };

    struct state {
        table_start table{}; ///< Until one is found: the widest line so far, for an error to point at.
        pass doing = pass::punctuation;
        cursor place{};
        std::size_t widest = 0;
        line_summary above{}; ///< A line above the table that seems to belong to it.
        bool names_above = false;
    };

    /// UTF-16, UTF-32 and spreadsheets' own formats all begin with bytes that UTF-8 text does not have.
    [[nodiscard]] constexpr state start() const {
        for (std::size_t at = 0; at < file.size && at < 8; ++at)
            if (file.text[at] == 0 || file.text[at] == '\xff')
                return {{{}, ',', {csv_problem::not_utf8, 1, 1}}, pass::finished};
        return {{}, file.separator == ' ' ? pass::spaces : pass::punctuation};
    }

    [[nodiscard]] constexpr bool done(const state& now) const { return now.doing == pass::finished; }

    constexpr void advance(state& now, steps budget) const {
        for (const pass began = now.doing; budget > 0 && now.doing == began;) {
            const std::size_t before = now.place.at;
            if (now.doing == pass::lines_above) {
                reconsider_line(now);
            } else if (before < file.size && before <= most_bytes_above &&
                       now.place.line <= most_lines_above + 1) {
                consider_line(now);
            } else if (now.doing == pass::punctuation && file.separator == 0) {
                begin(now, pass::spaces);
            } else {
                now.doing = pass::finished;
                if (now.widest == 0) now.table.fault = {csv_problem::no_rows, now.place.line};
            }
            if (now.place.at > before) budget -= 2000 + 200 * static_cast<steps>(now.place.at - before);
        }
    }

private:
    static constexpr void begin(state& now, pass next) {
        now.doing = next;
        now.place = {};
        now.above = {};
    }

    [[nodiscard]] static constexpr bool heads(const scanner<Text>& view, const line_summary& line,
                                              const line_summary& row) {
        return line.filled > 1 && row.numbers > 0 &&
               (row.cells == line.cells || row_names_under(view, line, row) != row_names::none);
    }

    [[nodiscard]] constexpr bool begins_table(const scanner<Text>& view, const line_summary& line,
                                              const line_summary& below) const {
        const bool spaced = view.separator == ' ';
        if (!key.empty()) {
            if (!spaced && !line.comment) return true;
            if (below.has_key) return false;
            return (!below.comment && (spaced ? heads(view, line, below) : below.filled > 1)) ||
                   is_units_row(view, below);
        }
        if (line.comment) return !line.note && line.mostly_numbers() && below.cells == line.cells;
        // Between spaces, a title such as "Kiln 4" has a number too.
        const bool title = spaced && !line.mostly_numbers() && below.cells != line.cells &&
                           below.filled > 0 && !below.mostly_numbers();
        return line.numbers > 0 ? !title : heads(view, line, below);
    }

    /// Of the separators under which this line begins a table, the one that shows the most numbers wins.
    constexpr void consider_line(state& now) const {
        const cursor start = now.place;
        const char only = now.doing == pass::spaces ? ' ' : file.separator;
        std::size_t best = 0;
        for (const char candidate : {'\t', ';', ','}) {
            if (only != 0 && candidate != ',') continue;
            const scanner<Text> view{file.text, file.size, only != 0 ? only : candidate};
            const line_summary line = summarise_line(view, start, key);
            if (now.place.at == start.at || line.next.at < now.place.at) now.place = line.next;
            const std::size_t claim = only != ' ' || line.filled < 2 ? line.filled : line.has_key ? 2 : 1;
            if (best == 0 && !line.comment && claim > now.widest) {
                now.widest = claim;
                now.table = {line, view.separator};
            }
            if (!key.empty() && (!line.has_key || line.filled < 2)) {
                if (!line.comment && line.mostly_numbers() && line.filled >= now.above.filled)
                    now.above = line;
                continue;
            }
            if (line.cells == 1 && (line.numbers == 0 || best > 0)) continue;

            const line_summary below = summarise_below(view, line, key);
            const std::size_t score = line.cells == 1 ? 1 : 2 + line.numbers + below.numbers;
            if (score <= best || !begins_table(view, line, below)) continue;
            best = score;
            now.table = {line, view.separator, {}, below};
            if (now.above.filled == line.filled && now.above.start.at < start.at)
                now.table.fault = {csv_problem::row_above_header, now.above.start.line, 1};
        }
        if (best > 0) {
            begin(now, key.empty() && start.at > 0 ? pass::lines_above : pass::finished);
        } else if (key.empty() && only == 0 && is_spaced_row(start)) {
            begin(now, pass::spaces);
        }
    }

    /// Such a line is no title, whatever separators those below it may have.
    [[nodiscard]] constexpr bool is_spaced_row(cursor start) const {
        const scanner<Text> view{file.text, file.size, ' '};
        const line_summary line = summarise_line(view, start);
        return line.numbers > 1 && line.mostly_numbers() &&
               scan_number(view, line.first).problem == csv_problem::none;
    }

    /// Whether a line has a name for each cell of a row. A data frame leaves the first one out.
    [[nodiscard]] static constexpr bool could_name(const scanner<Text>& view, const line_summary& line,
                                                   const line_summary& row) {
        return line.numbers == 0 && line.filled > 1 && line.width >= row.width && line.width <= row.cells &&
               line.filled + (line.first.first == line.first.last) >= row.filled &&
               missing_value_in(view, line) == 0;
    }

    /// Moves the table's start up to the first line that could be its header or, failing that, one of its
    /// rows. Whatever then lies between is read as units or as rows, or is an error.
    constexpr void reconsider_line(state& now) const {
        const scanner<Text> view{file.text, file.size, now.table.separator};
        const line_summary& top = now.table.top;
        if (now.place.at >= top.start.at) {
            if (now.above.filled > 0)
                now.table = {now.above, view.separator, {}, summarise_below(view, now.above)};
            now.doing = pass::finished;
            return;
        }
        const line_summary line = summarise_line(view, now.place);
        now.place = line.next;
        if (line.comment) return;

        const line_summary& row = top.numbers > 0 ? top : now.table.below;
        if (could_name(view, line, row)) {
            if (!now.names_above) now.above = line;
            now.names_above = true;
        } else if (now.names_above) {
            // A break sets a title apart from names that stand right above their rows.
            const bool breaks = line.filled == 0 || line.cells != row.cells;
            if (breaks && row.start.at == top.next.at && could_name(view, top, row)) {
                now.above = {};
                now.names_above = false;
            }
        } else if (now.above.filled == 0 && line.cells == row.cells &&
                   (line.width > 1 || missing_value_in(view, line) > 0) &&
                   (top.numbers > 0 || missing_value_in(view, top) > 0)) {
            now.above = line;
        }
    }
};

} // namespace foregone::csv
