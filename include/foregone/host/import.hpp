#pragma once

/// What the `foregone` command does with a model file.

#include <foregone/host/error.hpp>
#include <foregone/host/numbers.hpp>
#include <foregone/host/report/layers.hpp>
#include <foregone/io/onnx.hpp>
#include <foregone/io/tflite.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace foregone::host {

namespace detail {

[[noreturn]] void fail_to_import(const std::string& path, const auto& status) {
    std::string place;
    for (const std::string& fact :
         {std::string(status.op), status.node > 0 ? "node " + std::to_string(status.node) : "",
          status.name[0] != 0 ? '"' + std::string(status.name) + '"' : ""})
        if (!fact.empty()) place += fact + ", ";
    fail(path, status.message() + (" (" + place) + "byte " + std::to_string(status.byte) + ')');
}

} // namespace detail

/// Calls `use` with the model that a front end finds in embedded files. If it refuses them, that is an
/// `error` of one line when the program runs, in place of the compiler's.
template <template <class> class FrontEnd, const auto&... Files>
void with_import(const std::string& path, const auto& use) {
    using plan = importer::planned<FrontEnd, Files...>;
    if constexpr (!plan::status)
        detail::fail_to_import(path, plan::status);
    else if constexpr (constexpr auto& weights = decltype(importer::import_of<plan, true>())::status;
                       !weights)
        detail::fail_to_import(path, weights);
    else
        use(importer::imported<FrontEnd, true, Files...>());
}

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
