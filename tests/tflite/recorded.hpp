#pragma once

/// The rows of an `.expected.csv` of codes: a model's inputs, and then its outputs. It needs no library, so
/// that the evaluator and a chip can read them too.

#include <foregone/math/vector.hpp>

#include <cstddef>
#include <cstdint>

template <class Model>
class recorded_codes {
public:
    foregone::vector<std::int8_t, Model::inputs> x{};
    foregone::vector<std::int8_t, Model::outputs> y{};

    constexpr explicit recorded_codes(const char* text) : at_(text) {
        while (*at_++ != '\n') {
        }
    }

    /// False after the last row.
    constexpr bool next() {
        if (*at_ == 0) return false;
        for (std::int8_t& code : x.cells) code = read();
        for (std::int8_t& code : y.cells) code = read();
        return true;
    }

private:
    const char* at_;

    constexpr std::int8_t read() {
        const bool negative = *at_ == '-';
        int size = 0;
        for (at_ += negative ? 1 : 0; *at_ >= '0'; ++at_) size = 10 * size + (*at_ - '0');
        at_ += *at_ == '\r' ? 2 : 1;
        return static_cast<std::int8_t>(negative ? -size : size);
    }
};

template <class Model>
constexpr recorded_codes<Model> first_row(const Model& /*model*/, const char* text) {
    recorded_codes<Model> row{text};
    row.next();
    return row;
}

/// Whether there are rows, and the core gives the codes of each, from an array and from a workspace.
template <class Model>
bool gives_recorded_codes(const Model& model, const char* text) {
    int rows = 0;
    for (recorded_codes<Model> row{text}; row.next(); ++rows) {
        typename Model::workspace room;
        for (std::size_t i = 0; i < Model::inputs; ++i) room.inputs()[i] = row.x[i];
        decltype(row.y) y;
        model.core(room, y);
        if (y != row.y || model.core(row.x) != row.y) return false;
    }
    return rows > 0;
}
