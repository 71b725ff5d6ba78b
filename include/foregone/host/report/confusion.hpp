#pragma once

/// The report's confusion matrix.

#include <foregone/host/report/html.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace foregone::host::detail {

struct confusion_counts {
    std::vector<std::string> names;
    std::vector<std::size_t> counts; ///< a row for each true class, and a column for each predicted one

    [[nodiscard]] std::size_t at(std::size_t actual, std::size_t predicted) const {
        return counts[actual * names.size() + predicted];
    }
    [[nodiscard]] std::size_t in_row(std::size_t actual) const {
        std::size_t sum = 0;
        for (std::size_t c = 0; c < names.size(); ++c) sum += at(actual, c);
        return sum;
    }
    [[nodiscard]] std::size_t in_column(std::size_t predicted) const {
        std::size_t sum = 0;
        for (std::size_t r = 0; r < names.size(); ++r) sum += at(r, predicted);
        return sum;
    }
};

inline double ratio(std::size_t part, std::size_t all) {
    return static_cast<double>(part) / static_cast<double>(all);
}

inline html share_cell(std::size_t part, std::size_t all) {
    return markup("<td class=share>{}", {all == 0 ? "–" : percent(ratio(part, all))});
}

/// A cell's shade is its share of the true class, so that a rare class shows as clearly as a common one.
inline html confusion_matrix(const confusion_counts& found) {
    const std::size_t classes = found.names.size();
    std::size_t longest = 0;
    html names, rows, precisions;
    for (std::size_t r = 0; r < classes; ++r) {
        const std::string& name = found.names[r];
        const std::size_t all = found.in_row(r);
        longest = std::max(longest, name.size());
        names += markup("<th class=predicted><span title='{}'>{}</span>", {name, name});
        rows += markup("<tr><th><span title='{}'>{}</span>", {name, name});
        for (std::size_t c = 0; c < classes; ++c)
            if (const std::size_t count = found.at(r, c); count == 0)
                rows += markup("<td class=none>0");
            else
                rows += markup("<td class={} style='--share:{}'>{}",
                               {r == c ? "right" : "wrong", ratio(count, all), count});
        rows += markup("{}\n", {share_cell(found.at(r, r), all)});
        precisions += share_cell(found.at(r, r), found.in_column(r));
    }
    constexpr std::size_t letters_across = 70;
    return table(longest * classes > letters_across ? "matrix upright" : "matrix",
                 markup("<tr><th>{}<th class=share>recall\n{}<tr><th class=share>precision{}\n",
                        {names, rows, precisions}));
}

inline html commonest_mistakes(const confusion_counts& found, std::size_t most) {
    std::vector<std::pair<std::size_t, std::size_t>> mistakes; // the count, and the place
    const std::size_t classes = found.names.size();
    for (std::size_t at = 0; at < found.counts.size(); ++at)
        if (at / classes != at % classes && found.counts[at] > 0) mistakes.emplace_back(found.counts[at], at);
    std::ranges::sort(mistakes, std::greater{});
    mistakes.resize(std::min(most, mistakes.size()));

    html rows =
        markup("<tr><th class=name>true class<th class=name>predicted<th>rows<th>of the true class\n");
    for (const auto& [count, at] : mistakes)
        rows += markup("<tr><td class=name>{}<td class=name>{}{}{}\n",
                       {found.names[at / classes], found.names[at % classes],
                        bar_cell(count, count, mistakes[0].first),
                        share_cell(count, found.in_row(at / classes))});
    return table("figures", rows);
}

inline html confusion_section(const confusion_counts& found) {
    constexpr std::size_t most_in_matrix = 40, most_in_list = 20;
    if (found.names.size() > most_in_matrix)
        return section("Confusion", markup("The commonest mistakes among {} classes.", {found.names.size()}),
                       commonest_mistakes(found, most_in_list));
    return section("Confusion matrix", "A row for each true class, and a column for each predicted one.",
                   confusion_matrix(found));
}

} // namespace foregone::host::detail
