#pragma once

#include <foregone/host/numbers.hpp>
#include <foregone/host/report/layers.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace foregone::host {

/// The report's table of layers, as text.
template <storable_model Model>
[[nodiscard]] std::string summary([[maybe_unused]] const Model& model) {
    using row = std::array<std::string, 7>;
    const detail::model_costs costs = detail::costs_of<Model>();
    std::vector<row> rows{
        {"", "layer", "reads", "shape", "flash, bytes", "RAM, bytes", "multiply-accumulates"},
        {"0", "input", "", costs.input_shape}};
    for (const detail::layer_row& layer : costs.layers)
        rows.push_back({std::to_string(rows.size() - 1),
                        layer.name + (layer.activation == "linear" ? "" : ", " + layer.activation),
                        layer.reads(), layer.shape, detail::grouped(layer.flash), detail::grouped(layer.ram),
                        detail::grouped(layer.work)});
    rows.push_back({"", "whole model", "", "", detail::grouped(costs.flash), detail::grouped(costs.ram),
                    detail::grouped(costs.work)});

    // The × of a shape is two bytes and one letter.
    const auto width = [](const std::string& cell) {
        return cell.size() - static_cast<std::size_t>(std::ranges::count(cell, "×"[0]));
    };
    std::array<std::size_t, 7> widths{};
    for (const row& cells : rows)
        for (std::size_t c = 0; c < widths.size(); ++c) widths[c] = std::max(widths[c], width(cells[c]));
    std::string text;
    for (const row& cells : rows) {
        for (std::size_t c = 0; c < widths.size(); ++c) {
            const std::string gap(widths[c] - width(cells[c]), ' ');
            text += (c > 0 && c < 4 ? cells[c] + gap : gap + cells[c]) + "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

} // namespace foregone::host
