// Seeded runs of the builder's calls, against the same calls on plain arrays.

#include "evaluate.hpp"

#include <catch.hpp>
#include <foregone/io/import/builder.hpp>
#include <foregone/io/import/grouping.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <random>
#include <vector>

namespace {

namespace importer = foregone::importer;
using evaluation::row;
using importer::integers;
using importer::operation;

/// As in NumPy.
struct array {
    integers shape;
    row cells;

    /// Any index that lies outside gives 0. It broadcasts.
    [[nodiscard]] double operator()(const integers& index) const {
        int at = 0;
        for (int d = 0; d < shape.count; ++d) {
            const int i = index.at[d + index.count - shape.count];
            if (i < 0 || (i >= shape.at[d] && !repeats)) return 0;
            at = at * shape.at[d] + i % shape.at[d];
        }
        return evaluation::at(cells, at);
    }
    bool repeats = true;
};

array made_of(const integers& shape, auto function) {
    array made{shape, {}};
    for (int cell = 0; cell < volume(shape); ++cell) {
        integers index = shape;
        for (int d = shape.count, rest = cell; d-- > 0; rest /= shape.at[d]) index.at[d] = rest % shape.at[d];
        made.cells.push_back(function(index));
    }
    return made;
}

integers with(integers list, int axis, int number) {
    list.at[axis] = number;
    return list;
}

struct both {
    importer::view built;
    array plain;
};

struct trial {
    std::mt19937 random;
    std::unique_ptr<importer::plan> model = std::make_unique<importer::plan>();
    importer::builder build{*model, {}};
    std::vector<float> file{};
    std::vector<both> made{};

    int below(int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); }
    array noise(const integers& shape) {
        return made_of(shape, [&](const integers&) { return (below(33) - 16) / 8.0; });
    }

    importer::constant stored(const array& k) {
        const auto offset = static_cast<int>(file.size() * sizeof(float));
        for (const double number : k.cells) file.push_back(static_cast<float>(number));
        return {importer::tensor::packed(importer::encoding::float32, offset, k.shape)};
    }

    integers with_some_ones(integers shape) {
        for (int d = 0; d < shape.count; ++d) shape.at[d] = below(2) == 0 ? 1 : shape.at[d];
        return shape;
    }

    /// Some part of an earlier tensor, in a shape.
    both other(const integers& shape) {
        const both& y = made[static_cast<std::size_t>(below(static_cast<int>(made.size())))];
        if (y.plain.shape == shape) return y;
        const int size = volume(y.plain.shape), step = size >= volume(shape) ? 1 : 0;
        both part{
            build.reshape(build.slice(build.reshape(y.built, {1, {size}}), 0, 0, volume(shape), step), shape),
            {shape, {}}};
        for (int i = 0; i < volume(shape); ++i)
            part.plain.cells.push_back(evaluation::at(y.plain.cells, i * step));
        return part;
    }

    both moved(const both& from) {
        const auto& [x, a] = from;
        const int axis = below(a.shape.count), size = a.shape.at[axis];
        switch (below(5)) {
        case 0: {
            integers order{a.shape.count, {0, 1, 2, 3}};
            for (int d = 0; d < order.count; ++d) std::swap(order.at[d], order.at[below(d + 1)]);
            return {build.transpose(x, order), made_of(permuted(a.shape, order), [&](const integers& i) {
                        return from.plain(permuted(i, inverse(order)));
                    })};
        }
        case 1: {
            integers shape = importer::with_rank({}, 1 + below(4));
            for (int rest = volume(a.shape), factor = 2; rest > 1; ++factor)
                for (; rest % factor == 0; rest /= factor) shape.at[below(shape.count)] *= factor;
            return {build.reshape(x, shape), {shape, a.cells}};
        }
        case 2: {
            const int first = below(size), step = below(2) == 0 ? -1 : 1 + below(2);
            const int count = 1 + below(step < 0 ? first + 1 : (size - first + step - 1) / step);
            return {build.slice(x, axis, first, count, step),
                    made_of(with(a.shape, axis, count), [&](const integers& i) {
                        return from.plain(with(i, axis, first + i.at[axis] * step));
                    })};
        }
        case 3: {
            const int times = 1 + below(2), each = below(2) == 0 ? times : 1;
            return {build.repeat(x, with(importer::with_rank({}, a.shape.count), axis, times), each > 1),
                    made_of(with(a.shape, axis, size * times),
                            [&](const integers& i) { return from.plain(with(i, axis, i.at[axis] / each)); })};
        }
        default: {
            const int before = below(2), after = below(3);
            const array zeros_outside{a.shape, a.cells, false};
            return {build.pad(x, axis, before, after),
                    made_of(with(a.shape, axis, before + size + after), [&](const integers& i) {
                        return zeros_outside(with(i, axis, i.at[axis] - before));
                    })};
        }
        }
    }

    both convolved(const importer::view& x, const array& a) {
        const int channels = a.shape.last(), groups = below(2) == 0 ? 1 : channels, depth = channels / groups,
                  each = 1 + below(2);
        const int high = 1 + below(2), wide = 1 + below(2), stride = 1 + below(2), before = 1;
        const array weights = noise({4, {high, wide, depth, groups * each}}), padded{a.shape, a.cells, false};
        const foregone::window_axis down{1, 1, 1, 0, static_cast<std::size_t>(high - 1)},
            across{1, static_cast<std::size_t>(stride), 1, before, 0};
        const integers shape{3, {a.shape.at[0], (before + a.shape.at[1] - wide) / stride + 1, groups * each}};
        return {build.convolve(x, stored(weights), down, across), made_of(shape, [&](const integers& i) {
                    double sum = 0;
                    for (int k = 0; k < high * wide * depth; ++k) {
                        const int u = k / depth / wide, v = k / depth % wide, c = k % depth;
                        sum += padded({3,
                                       {i.at[0] + u, i.at[1] * stride + v - before,
                                        i.at[2] / each * depth + c}}) *
                               weights({4, {u, v, c, i.at[2]}});
                    }
                    return sum;
                })};
    }

    both computed(const importer::view& x, const array& a) {
        const int axis = below(a.shape.count), size = a.shape.at[axis], last = a.shape.count - 1;
        const auto sum_along = [&](int along, auto term) {
            double sum = 0;
            for (int k = 0; k < a.shape.at[along]; ++k) sum += term(k);
            return sum;
        };
        switch (below(8)) {
        case 0:
            return {build.activate(x, {importer::planned_activation::tanh, 0, 0}),
                    made_of(a.shape, [&](const integers& i) { return std::tanh(a(i)); })};
        case 1: {
            const array k = noise(with_some_ones(with(a.shape, axis, std::max(size, 2))));
            return {build.combine(x, operation::shift, stored(k)),
                    made_of(with(a.shape, axis, std::max(size, k.shape.at[axis])),
                            [&](const integers& i) { return a(i) + k(i); })};
        }
        case 2: {
            const both y = other(with_some_ones(with(a.shape, axis, std::max(size, 2))));
            const bool swapped = below(2) == 0;
            return {swapped ? build.join(y.built, x, operation::subtract)
                            : build.join(x, y.built, operation::subtract),
                    made_of(with(a.shape, axis, std::max(size, y.plain.shape.at[axis])),
                            [&](const integers& i) { return (a(i) - y.plain(i)) * (swapped ? -1 : 1); })};
        }
        case 3: {
            const both y = other(with(a.shape, axis, 1 + below(3)));
            return {build.concatenate(x, y.built, axis),
                    made_of(with(a.shape, axis, size + y.plain.shape.at[axis]), [&](const integers& i) {
                        return i.at[axis] < size ? a(i) : y.plain(with(i, axis, i.at[axis] - size));
                    })};
        }
        case 4: {
            const int second = below(a.shape.count);
            return {build.reduce(x, 1U << axis | 1U << second, operation::mean, true),
                    made_of(with(with(a.shape, axis, 1), second, 1), [&](const integers& i) {
                        return sum_along(axis, [&](int j) {
                            return second == axis ? a(with(i, axis, j)) : sum_along(second, [&](int k) {
                                return a(with(with(i, axis, j), second, k));
                            });
                        });
                    })};
        }
        case 5:
            return {build.across_axes(x, axis, axis + 1,
                                      {.kind = operation::activate,
                                       .activation = {importer::planned_activation::softmax, 0, 0}}),
                    made_of(a.shape, [&](const integers& i) {
                        return 1 /
                               sum_along(axis, [&](int k) { return std::exp(a(with(i, axis, k)) - a(i)); });
                    })};
        case 6:
            if (a.shape.count == 3) return convolved(x, a);
            [[fallthrough]];
        default: {
            const array weights = noise({2, {a.shape.last(), 1 + below(3)}});
            return {build.product(x, stored(weights)),
                    made_of(with(a.shape, last, weights.shape.last()), [&](const integers& i) {
                        return sum_along(
                            last, [&](int k) { return a(with(i, last, k)) * weights({2, {k, i.at[last]}}); });
                    })};
        }
        }
    }

    /// The largest difference at the outputs.
    double run() {
        row inputs, wanted;
        for (int k = 1 + below(2); k-- > 0;) {
            const array x = noise({1 + below(4), {1 + below(3), 1 + below(3), 1 + below(3), 1 + below(3)}});
            made.push_back({build.input(x.shape), x});
            inputs.insert(inputs.end(), x.cells.begin(), x.cells.end());
        }
        for (int k = 0; k < 7 && volume(made.back().plain.shape) < 100; ++k) {
            const both x = made.back();
            made.push_back(below(2) == 0 ? moved(x) : computed(x.built, x.plain));
            if (!(made.back().built.shape == made.back().plain.shape)) return HUGE_VAL;
        }
        for (const both& y : {made.back(), made[made.size() / 2]}) {
            build.output(y.built);
            wanted.insert(wanted.end(), y.plain.cells.begin(), y.plain.cells.end());
        }
        if (build.problem != importer::plan_problem::none || importer::group(*model).found.any())
            return HUGE_VAL;

        const importer::file_pair<char> files{
            {reinterpret_cast<const char*>(file.data()), file.size() * sizeof(float)}, {}};
        const row given = evaluation::evaluate(*model, files, inputs);
        double worst = given.size() == wanted.size() ? 0 : HUGE_VAL;
        for (std::size_t u = 0; u < given.size() && worst < 1; ++u)
            if (!(std::abs(given[u] - wanted[u]) <= worst)) worst = std::abs(given[u] - wanted[u]);
        return worst;
    }
};

} // namespace

TEST_CASE("any run of the builder's calls gives a plan that computes what NumPy would") {
    for (unsigned seed = 0; seed < 1'500; ++seed) {
        INFO("seed " << seed);
        CHECK(trial{std::mt19937{seed}}.run() < 1e-9);
    }
}
