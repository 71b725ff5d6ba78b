#pragma once

/// Runs a plan in double, an operation at a time, by the definitions in plan.hpp. It needs no type, so it can
/// try many files for the price of compiling one. A cell or a number that lies out of bounds throws.

#include <foregone/io/import/folding.hpp>
#include <foregone/io/import/plan.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <vector>

namespace evaluation {

namespace importer = foregone::importer;
using importer::operation;
using row = std::vector<double>;

inline double at(const row& cells, int index) { return cells.at(static_cast<std::size_t>(index)); }

inline void expect(bool condition) {
    if (!condition) throw std::logic_error{"the plan breaks its own rules"};
}

inline double activated(const importer::planned_activation& function, double z) {
    using is = importer::planned_activation;
    switch (function.kind) {
    case is::clip: return std::min(std::max(z, function.first), function.second);
    case is::leaky_relu: return z > 0 ? z : function.first * z;
    case is::elu: return z > 0 ? z : function.first * std::expm1(z);
    case is::sigmoid: return 1 / (1 + std::exp(-z));
    case is::tanh: return std::tanh(z);
    case is::gelu: return z * (1 + std::erf(z / std::sqrt(2))) / 2;
    case is::gelu_tanh:
        return z * (1 + std::tanh(std::sqrt(2 / std::acos(-1)) * (z + 0.044715 * z * z * z))) / 2;
    case is::silu: return z / (1 + std::exp(-z));
    case is::softplus: return std::log1p(std::exp(z));
    case is::hard_sigmoid: return std::clamp(function.first * z + function.second, 0.0, 1.0);
    case is::hard_swish: return z * std::clamp(z / 6 + 0.5, 0.0, 1.0);
    case is::square: return z * z;
    case is::square_root: return std::sqrt(z);
    case is::inverse_square_root: return 1 / std::sqrt(z);
    case is::exponential: return std::exp(z);
    case is::logarithm: return std::log(z);
    case is::reciprocal: return 1 / z;
    default: return z;
    }
}

inline double rounded(double x, foregone::affine_coding coding) {
    const auto scale = static_cast<double>(coding.scale);
    return (std::clamp(std::nearbyint(x / scale) + coding.zero_point, -128.0, 127.0) - coding.zero_point) *
           scale;
}

struct step {
    const importer::file_pair<char>& files;
    const operation& own;
    const row &x, &y;

    [[nodiscard]] double constant(int element, int unit) const {
        const importer::tensor& operand = own.operand;
        const int position = operand.position(element);
        expect(operand.type == importer::encoding::immediate ||
               (position >= 0 &&
                position + size_of(operand.type) <= static_cast<int>(files[operand.file].size)));
        return importer::value_at(files, own, position, unit);
    }

    [[nodiscard]] double under_window(int cell) const {
        const importer::integers in = with_rank(own.shapes[0], 3), out = with_rank(own.output, 3);
        const int filter = cell % out.at[2], column = cell / out.at[2] % out.at[1],
                  line = cell / out.at[2] / out.at[1];
        const auto place = [](foregone::window_axis along, int output, int tap) {
            return output * static_cast<int>(along.stride) + tap * static_cast<int>(along.dilation) -
                   static_cast<int>(along.before);
        };
        const int wide = static_cast<int>(own.across.size), taps = wide * static_cast<int>(own.down.size),
                  depth = in.at[2] / own.groups;
        double sum = 0, most = -HUGE_VAL, count = 0;
        for (int tap = 0; tap < taps; ++tap) {
            const int i = place(own.down, line, tap / wide), j = place(own.across, column, tap % wide),
                      first = (i * in.at[1] + j) * in.at[2];
            if (i < 0 || i >= in.at[0] || j < 0 || j >= in.at[1]) continue;
            ++count;
            for (int c = 0; c < depth && own.kind == operation::convolve; ++c)
                sum += at(x, first + filter / (out.at[2] / own.groups) * depth + c) *
                       constant((tap * depth + c) * out.at[2] + filter, filter);
            if (own.kind != operation::convolve)
                sum += at(x, first + filter), most = std::max(most, at(x, first + filter));
        }
        if (own.kind == operation::mean) return sum / count * own.factor;
        return own.kind == operation::convolve   ? sum
               : own.kind == operation::max_pool ? most
                                                 : sum / (own.factor == 1 ? taps : count);
    }

    /// A softmax or a layer norm.
    [[nodiscard]] double across_channels(int cell) const {
        const int count = own.shapes[0].last(), first = cell / count * count;
        double mean = 0, variance = 0, powers = 0;
        for (int c = 0; c < count; ++c)
            mean += at(x, first + c) / count, powers += std::exp(at(x, first + c) - at(x, cell));
        for (int c = 0; c < count; ++c) variance += std::pow(at(x, first + c) - mean, 2) / count;
        if (own.kind == operation::layer_norm) return (at(x, cell) - mean) / std::sqrt(variance + own.factor);
        return own.activation.kind == importer::planned_activation::softmax ? 1 / powers : -std::log(powers);
    }

    /// One side of a join may have a value for each channel, or for each position.
    [[nodiscard]] double side(int k, int cell) const {
        const row& cells = k == 0 ? x : y;
        const int size = volume(own.shapes[k]), channels = own.output.last();
        expect(size == static_cast<int>(cells.size()));
        return at(cells, own.shapes[k].last() == 1 && size * channels == volume(own.output) ? cell / channels
                                                                                            : cell % size);
    }

    [[nodiscard]] double operator()(int cell) const {
        const auto k = [&] { return constant(cell, cell % own.period()); };
        const int channels = own.output.last(), channel = cell % channels, left = own.shapes[0].last();
        double sum = 0;
        switch (own.kind) {
        case operation::shift: return at(x, cell) + own.factor * k();
        case operation::multiply: return at(x, cell) * own.factor * k();
        case operation::divide: return at(x, cell) / k();
        case operation::normalise: return at(x, cell) / std::sqrt(k() + own.factor);
        case operation::product:
            expect(own.period() == static_cast<int>(x.size()) * channels);
            for (int i = 0; i < left; ++i) sum += at(x, i) * constant(i * channels + cell, cell);
            return sum;
        case operation::layer_norm: return across_channels(cell);
        case operation::activate:
            return own.activation.is_joint() ? across_channels(cell) : activated(own.activation, at(x, cell));
        case operation::prelu: return at(x, cell) * (at(x, cell) > 0 ? 1 : k());
        case operation::at_least: return std::max(at(x, cell), k());
        case operation::at_most: return std::min(at(x, cell), k());
        case operation::copy: return at(x, own.operand.position(cell));
        case operation::quantise: return rounded(at(x, cell), own.coding);
        case operation::add: return side(0, cell) + side(1, cell);
        case operation::subtract: return side(0, cell) - side(1, cell);
        case operation::times: return side(0, cell) * side(1, cell);
        case operation::concatenate:
            return channel < left ? at(x, cell / channels * left + channel)
                                  : at(y, cell / channels * (channels - left) + channel - left);
        default: return under_window(cell);
        }
    }
};

inline row recur(const importer::planned_recurrence& cell, const step& reads) {
    const auto units = static_cast<std::size_t>(cell.units),
               channels = static_cast<std::size_t>(reads.own.shapes[0].last());
    row state = reads.own.is_join() ? reads.y : row(cell.is_lstm() ? 2 * units : units), made;
    expect(state.size() == (cell.is_lstm() ? 2 * units : units));
    const auto sum = [&](int part, int gate, std::size_t unit, const double* x, std::size_t count) {
        const auto weight = [&](int which, std::size_t input) {
            const importer::gate_weights& own = cell.weights[which][gate];
            const importer::tensor one{own.type,
                                       own.file,
                                       own.offset + static_cast<int>(unit) * own.unit_stride +
                                           static_cast<int>(input) * own.input_stride,
                                       0,
                                       {}};
            return step{reads.files, {.operand = one}, reads.x, reads.y}.constant(0, 0);
        };
        double total = weight(part + 1, 0);
        for (std::size_t i = 0; i < count; ++i) total += x[i] * weight(part, i);
        return total;
    };
    const auto sigmoid = [](double z) { return 1 / (1 + std::exp(-z)); };
    for (std::size_t first = 0; first < reads.x.size(); first += channels) {
        const row before = state;
        for (std::size_t u = 0; u < units; ++u) {
            const auto a = [&](int gate) { return sum(cell.of_input, gate, u, &reads.x[first], channels); };
            const auto b = [&](int gate) { return sum(cell.of_state, gate, u, before.data(), units); };
            const double take = sigmoid(a(0) + b(0)), keep = sigmoid(a(1) + b(1));
            if (cell.is_lstm()) {
                double& c = state[units + u];
                c = keep * c + take * std::tanh(a(2) + b(2));
                if (cell.cell_limit > 0) c = std::clamp(c, -cell.cell_limit, cell.cell_limit);
                state[u] = sigmoid(a(3) + b(3)) * std::tanh(c);
            } else {
                state[u] = keep * before[u] + (1 - keep) * std::tanh(a(2) + take * b(2));
            }
            made.push_back(state[u]);
        }
    }
    made.insert(made.end(), state.begin() + cell.units, state.end());
    return made;
}

inline row evaluate(const importer::plan& model, const importer::file_pair<char>& files, row inputs) {
    expect(static_cast<int>(inputs.size()) == model.inputs);
    for (int i = 0; double& x : inputs)
        if (const auto coding = model.input_ports.at[model.input_ports.holding(i++)].coding;
            coding.scale != 0)
            x = rounded(x, coding);
    std::vector<row> signals{inputs};
    for (int signal = 1; signal <= model.output; ++signal) {
        const operation& own = model.maker_of(signal);
        const step next{files, own, signals.at(static_cast<std::size_t>(own.from[0])),
                        signals.at(static_cast<std::size_t>(own.from[1]))};
        expect(volume(own.shapes[0]) == static_cast<int>(next.x.size()));
        row made = own.is_recurrent() ? recur(model.recurrences[own.recurrence], next) : row{};
        for (int cell = 0; cell < volume(own.output) && !own.is_recurrent(); ++cell)
            made.push_back(next(cell));
        signals.push_back(made);
    }
    return signals.back();
}

} // namespace evaluation
