#pragma once

/// The loops of a layer, which are the same in every arithmetic.
///
/// A form says only that term k of output u reads input `source(u, k)`. To write that as a formula:
///
/// 1. Loop over the positions and channels of the output.
/// 2. Take one step along each loop, and see how far the source moves. That is its stride.
/// 3. Check the formula on every output. If it fails, try a loop for each axis, and last of all a table.
///
/// That finds slices, transposes and broadcasts, also in a layer of the user's. A window has loops of its
/// own.

#include <foregone/graph/window.hpp>
#include <foregone/host/c/code.hpp>
#include <foregone/host/c/file.hpp>
#include <foregone/kernels/int8/weights.hpp>
#include <foregone/model/forms.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace foregone::host::c99 {

/// A `sliding_window` as a value.
struct window {
    window_axis down, across;
    std::size_t height, width, channels, groups;
};

/// One function that is being written. It reads `x`, and `other` if it is a join, and writes `y`.
struct site {
    source_file& file;
    string name;                    ///< of the layer, with which those of its tables begin
    string input;                   ///< the C type of the inputs
    std::vector<std::size_t> sizes; ///< the shape of `y`
    std::size_t inputs = 0, terms = 1, filters = 1;
    std::function<std::size_t(std::size_t, std::size_t)> source{};
    std::optional<window> slides{};
    bool fully_connected = false;
    std::function<std::size_t(std::size_t)> section{}; ///< of a channel. Where that changes, new loops begin.

    [[nodiscard]] std::size_t outputs() const {
        std::size_t count = 1;
        for (const std::size_t size : sizes) count *= size;
        return count;
    }

    table per_filter(const char* what, const auto& cell) const {
        return file.constants(name + '_' + what, filters, cell);
    }

    table per_term(const char* what, const auto& cell) const {
        return file.constants(name + '_' + what, terms, filters, cell);
    }

    /// Takes the geometry from the form of a float layer.
    template <class Layer>
    void describe() {
        inputs = Layer::inputs;
        source = kernels::int8::source_of<Layer>;
        if constexpr (requires { Layer::terms; }) terms = Layer::terms;
        if constexpr (requires { Layer::filters; }) filters = Layer::filters;
        fully_connected = !has_sources<Layer> && !join_layer<Layer> && filters == Layer::outputs;
        if constexpr (windowed_layer<Layer>) {
            using over = typename Layer::geometry::window;
            slides = {over::down,  over::across,   over::height,
                      over::width, over::channels, Layer::geometry::groups};
        }
    }
};

/// The loops over the outputs whose channels lie from `first` up to `end`.
class cell_loops {
public:
    std::vector<loop> loops;
    subscript output = 0, filter = 0;

    cell_loops(const site& at, std::size_t first, std::size_t end)
        : at_(at), first_(first), width_(end - first) {
        const std::size_t channels = at.sizes.back();
        loops = {{"p", at.outputs() / channels}, {"c", width_}};
        if (!formula(loops, [&](std::size_t n) { return at.source(output_at(n), 0); })) {
            loops.erase(loops.begin());
            for (std::size_t axis = at.sizes.size() - 1; axis-- > 0;)
                loops.emplace(loops.begin(), 'p' + literal(axis), at.sizes[axis]);
        }
        output = turn_of({loops.begin(), loops.end() - 1}) * channels + loops.back() + first;
        filter = formula(loops, [&](std::size_t n) {
                     return output_at(n) % at.filters;
                 }).value_or(subscript{fill("($1) % $2", {output, at.filters}), at.filters});
    }

    /// Of term `first + k`.
    [[nodiscard]] subscript source(std::size_t first, const loop& k = {"k", 1}) const {
        std::vector<loop> all = loops;
        all.push_back(k);
        std::size_t most = 0;
        const auto read = [&](std::size_t n) {
            return at_.source(output_at(n / k.count), first + n % k.count);
        };
        if (const std::optional<subscript> found = formula(all, read)) return *found;
        const subscript turn = turn_of(all);
        const table listed =
            at_.file.constants(fill("$1_sources_$2_$3", {at_.name, first_, first}),
                               static_cast<std::size_t>(turn.most() + 1), [&](std::size_t n) {
                                   most = std::max(most, read(n));
                                   return static_cast<std::int32_t>(read(n));
                               });
        return {listed[turn], most + 1};
    }

    /// The input that it reads.
    [[nodiscard]] string value(std::size_t first, const loop& k = {"k", 1}) const {
        const subscript from = source(first, k);
        const string is_own = from.within(at_.inputs);
        const bool is_other = std::cmp_greater_equal(from.least(), at_.inputs);
        return fill(is_own.empty() ? "x[$1]"
                    : is_other     ? "other[$2]"
                                   : "($3 ? x[$1] : other[$2])",
                    {from, from - at_.inputs, is_own});
    }

private:
    using numbering = std::function<std::size_t(std::size_t)>;

    const site& at_;
    std::size_t first_, width_;

    /// In turn n of the loops.
    [[nodiscard]] std::size_t output_at(std::size_t n) const {
        return n / width_ * at_.sizes.back() + first_ + n % width_;
    }

    /// Steps 2 and 3, for the number that belongs to each turn.
    static std::optional<subscript> formula(const std::vector<loop>& over, const numbering& number) {
        subscript sum = number(0);
        std::size_t turns = 1;
        for (std::size_t at = over.size(); at-- > 0; turns *= over[at].count) {
            const loop& each = over[at];
            const std::size_t stride =
                each.count > 1 ? number(turns) - number(0) : 0; // It wraps if it is negative.
            for (std::size_t n = turns; n < turns * each.count; ++n)
                if (number(n) != number(n - turns) + stride) return {};
            sum = each * stride + sum;
        }
        return sum;
    }

    /// Counts the turns of nested loops.
    static subscript turn_of(const std::vector<loop>& over) {
        subscript turn = 0;
        for (const loop& each : over) turn = turn * each.count + each;
        return turn;
    }
};

/// `body` for each output. Unless told otherwise, a section is where the first term reads one signal.
inline string for_cells(const site& at, const std::function<string(const cell_loops&)>& body) {
    const auto section = [&](std::size_t c) -> std::size_t {
        return at.section ? at.section(c) : at.source(c, 0) >= at.inputs;
    };
    string code;
    for (std::size_t first = 0, end = 0; first < at.sizes.back(); first = end) {
        while (end < at.sizes.back() && section(end) == section(first)) ++end;
        const cell_loops cells{at, first, end};
        const string part = nest(cells.loops, body(cells));
        append(code, "\n", end - first < at.sizes.back() ? scoped(part) : part);
    }
    return code;
}

inline string assignment(const subscript& output, const string& value) {
    return fill("y[$1] = $2;", {output, value});
}

/// The loops over the terms of an output.
struct term_loops {
    std::vector<loop> loops;
    subscript output, filter, term;
    string value;
    string inside{};       ///< the condition that the term is not on padding, if it can be
    subscript channel = 0; ///< of the value

    /// The statement for each term. It may ask whether that is `inside`.
    [[nodiscard]] string each(const string& statement) const {
        return nest({loops.begin(), loops.end() - 1},
                    lines({inside.empty() ? "" : "const int inside = " + inside + ';',
                           nest({loops.back()}, statement)}));
    }

    [[nodiscard]] string each_inside(const string& statement) const {
        return each(only_if(inside.empty() ? "" : "inside", statement));
    }

    /// `padding` has a value for each channel. Without it, that is 0.
    [[nodiscard]] string value_or(const std::optional<table>& padding) const {
        return inside.empty() ? value
                              : fill("(inside ? $1 : $2)", {value, padding ? (*padding)[channel] : "0"});
    }
};

/// The terms of the filters of one `group`, at one position of a window.
inline term_loops under_window(const window& over, const loop& row, const loop& column,
                               const subscript& group) {
    const loop j{"j", over.down.size}, k{"k", over.across.size}, c{"c", over.channels / over.groups};
    const subscript down = row * over.down.stride + j * over.down.dilation - over.down.before,
                    across = column * over.across.stride + k * over.across.dilation - over.across.before,
                    channel = group * c.count + c;
    string inside = down.within(over.height);
    append(inside, " && ", across.within(over.width));
    return {{j, k, c},
            row * over.across.outputs(over.width) + column,
            0,
            (j * k.count + k) * c.count + c,
            element("x", (down * over.width + across) * over.channels + channel),
            inside,
            channel};
}

/// `body` for each output, with the loops over its terms.
inline string for_terms(const site& at, const std::function<string(const term_loops&)>& body) {
    if (!at.slides)
        return for_cells(at, [&](const cell_loops& cells) {
            const loop k{"k", at.terms};
            return body({{k}, cells.output, cells.filter, k, cells.value(0, k)});
        });
    const window& over = *at.slides;
    const loop row{"row", over.down.outputs(over.height)}, column{"column", over.across.outputs(over.width)};
    const std::size_t channels = at.outputs() / (row.count * column.count);
    const loop group{"g", over.groups}, f{"f", channels / over.groups};
    term_loops terms = under_window(over, row, column, group);
    terms.output = terms.output * channels + group * f.count + f;
    terms.filter = at.filters > channels ? terms.output : group * f.count + f;
    return nest({row, column, group, f}, body(terms));
}

} // namespace foregone::host::c99
