#pragma once

/// The report's residuals: for each output, a scatter against the prediction and a histogram.

#include <foregone/host/report/chart.hpp>
#include <foregone/host/report/html.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

namespace foregone::host::detail {

struct output_residuals {
    std::string name;
    std::vector<point> points; ///< the prediction, and the target less the prediction

    /// 1 − R²: the residuals' sum of squares over that of the targets about their mean.
    [[nodiscard]] double unexplained() const {
        double mean = 0, spread = 0, squares = 0;
        for (const point& each : points) mean += (each.x + each.y) / static_cast<double>(points.size());
        for (const point& each : points) {
            spread += std::pow(each.x + each.y - mean, 2);
            squares += each.y * each.y;
        }
        return spread > 0 ? squares / spread : 0;
    }
};

inline html residual_charts(const output_residuals& output) {
    constexpr double width = 430;
    constexpr std::size_t bins = 25; // odd, so that one is centred on zero
    axis predicted{"predicted"}, residual{"target − predicted"}, rows{"rows", true};
    for (const point& each : output.points) {
        predicted.include(each.x);
        residual.include(1.05 * each.y);
        residual.include(-1.05 * each.y);
    }
    residual.widen();
    chart scatter{width, predicted, residual};
    scatter.dots(output.points);

    double counts[bins]{};
    for (const point& each : output.points)
        if (std::isfinite(each.y)) ++counts[static_cast<std::size_t>(residual.share(each.y) * bins)];
    rows.include(0);
    for (const double count : counts) rows.include(1.05 * count);
    chart histogram{width, residual, rows};
    const double step = (residual.high - residual.low) / bins;
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const double from = residual.low + step * static_cast<double>(bin);
        histogram.bar(from, from + step, counts[bin]);
    }
    return markup("<h3>{}</h3>\n<div class=pair>{}{}</div>\n", {output.name, scatter.svg(), histogram.svg()});
}

/// Of many outputs, only the worst are drawn.
inline html residual_section(const std::vector<output_residuals>& outputs, std::size_t all_rows) {
    constexpr std::size_t most_drawn = 4;
    const std::size_t rows = outputs.front().points.size();
    std::string note = "In the targets' units, on " + counted(rows, "row");
    note += rows < all_rows ? " spread over all " + grouped(all_rows) + '.' : ".";
    std::vector<double> unexplained;
    unexplained.reserve(outputs.size());
    for (const output_residuals& output : outputs) unexplained.push_back(output.unexplained());
    if (outputs.size() > most_drawn)
        note += " These are the " + grouped(most_drawn) + " of " + grouped(outputs.size()) +
                " outputs with the lowest R².";

    html charts;
    for (std::size_t drawn = 0; drawn < std::min(most_drawn, outputs.size()); ++drawn) {
        const auto worst = std::ranges::max_element(unexplained);
        *worst = -1;
        charts += residual_charts(
            outputs[outputs.size() > most_drawn ? static_cast<std::size_t>(worst - unexplained.begin())
                                                : drawn]);
    }
    return section("Residuals", note, charts);
}

} // namespace foregone::host::detail
