#pragma once

/// Comparing an import with the `.expected.csv` beside its file.

#include "recorded.hpp"

#include <catch.hpp>
#include <foregone/io/tflite.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>

namespace fg = foregone;

template <const auto& File>
inline constexpr auto imported = fg::import_tflite<File>();

/// The largest difference from the real numbers in a table, as a share of the largest of those.
template <class Model>
double relative_error(const Model& model, const char* text) {
    double error = 0, largest = 0;
    text = std::strchr(text, '\n');
    const auto read = [&] {
        char* end = nullptr;
        const float number = std::strtof(text + 1, &end);
        text = end;
        return number;
    };
    while (std::strlen(text) > 2) {
        fg::vector<float, Model::inputs> x;
        for (float& input : x) input = read();
        for (const float output : model(x)) {
            const float wanted = read();
            REQUIRE(std::isfinite(output));
            error = std::max(error, static_cast<double>(std::abs(output - wanted)));
            largest = std::max(largest, static_cast<double>(std::abs(wanted)));
        }
    }
    return error / largest;
}

/// Codes must be equal, and so must the real numbers that codes stand for.
template <const auto& File>
bool agrees(const std::string& expected) {
    using model = std::remove_const_t<decltype(imported<File>)>;
    if constexpr (fg::quantized_model<model>)
        return expected.find('.') == expected.npos ? gives_recorded_codes(imported<File>, expected.data())
                                                   : relative_error(imported<File>, expected.data()) == 0;
    else
        return relative_error(imported<File>, expected.data()) < 1e-5;
}

template <const auto& File>
bool same_at_run_time() {
    const auto model = std::make_unique<std::remove_const_t<decltype(imported<File>)>>();
    return fg::import_tflite(*model, File) && *model == imported<File>;
}

/// Whether the evaluator gives the codes of the first row.
template <const auto& File, const auto& Expected>
struct in_evaluator {
    static constexpr auto core = imported<File>.core;
    static constexpr auto row = first_row(imported<File>, Expected);
    static constexpr auto x = row.x;
    static constexpr bool agrees = fg::predict<core, x>() == row.y;
};
