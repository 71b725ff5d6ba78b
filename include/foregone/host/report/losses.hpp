#pragma once

/// The report's loss curves.

#include <foregone/host/report/chart.hpp>
#include <foregone/host/report/html.hpp>
#include <foregone/train/options/options.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace foregone::host::detail {

/// One loss of each epoch, as a line for each start. A long history is thinned to a point for each pixel.
inline void draw_losses(chart& plot, const std::string& kind, const std::vector<progress>& history,
                        double progress::* loss, std::size_t pixels) {
    const std::size_t stride = history.size() / pixels + 1;
    std::vector<point> points;
    for (std::size_t e = 0; e < history.size(); ++e) {
        const bool ends = e + 1 == history.size() || history[e + 1].epoch <= history[e].epoch;
        if (ends || points.empty() || e % stride == 0)
            points.push_back({static_cast<double>(e + 1), history[e].*loss});
        if (!ends) continue;
        plot.line(kind, points);
        plot.line(kind + " last", {points.back()});
        points.clear();
    }
}

inline html loss_section(const std::vector<progress>& history) {
    if (history.empty()) return {};
    constexpr std::size_t width = 880;
    const bool validates = history.front().validation_loss > 0;
    axis epochs{history.back().epoch < history.size() ? "epoch, over all starts" : "epoch", true},
        losses{"loss"};
    epochs.include(1);
    epochs.include(static_cast<double>(history.size()));
    for (const progress& each : history) {
        losses.include(each.loss);
        if (validates) losses.include(each.validation_loss);
    }

    // Two powers of ten make sure of two ticks.
    losses.logarithmic = losses.low > 0 && losses.high >= 100 * losses.low;
    if (losses.logarithmic) losses.title += ", logarithmic";
    losses.include(losses.logarithmic ? losses.low / 1.5 : 0);
    losses.include(losses.high * (losses.logarithmic ? 1.5 : 1.05));

    chart plot{width, epochs, losses};
    draw_losses(plot, "training", history, &progress::loss, width);
    html legend = markup("<span class='key training'></span>training, {} in the last epoch",
                         {rounded(history.back().loss)});
    if (validates) {
        draw_losses(plot, "validation", history, &progress::validation_loss, width);
        legend += markup("<span class='key validation'></span>validation, {} in the last epoch",
                         {rounded(history.back().validation_loss)});
    }
    return section("Loss", legend, plot.svg());
}

} // namespace foregone::host::detail
