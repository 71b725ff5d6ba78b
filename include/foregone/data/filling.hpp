#pragma once

/// Filling in missing inputs: with the mean of the others in their column, or its most frequent category.
///
/// A row remembers which of its inputs were missing. So a split can fill them again, from its training rows
/// alone, and nothing of the test rows reaches the model.

#include <foregone/data/dataset.hpp>
#include <foregone/data/mistakes.hpp>
#include <foregone/model/packed_names.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// What stands in for each input where it is missing. As an option of `read_csv`, it fills another file.
template <std::size_t Inputs>
struct fill_row {
    struct cell {
        double value = 0; // Clang 14 takes a `double` in a template argument only as a member.
    };

    cell fills[Inputs]{};

    [[nodiscard]] static constexpr std::size_t size() { return Inputs; }
    [[nodiscard]] constexpr double operator[](std::size_t input) const { return fills[input].value; }
};

namespace detail {

/// The job that finds the `fill_row` of some data. Means are gathered in one pass, and each categorical input
/// takes another. An input that is missing in every row gets 0.
template <data_source Data>
struct fill_search {
    static constexpr std::size_t inputs = Data::inputs;

    const Data& data;
    categorical_inputs<inputs> categorical = categorical_inputs_of(data);

    struct state {
        fill_row<inputs> found{};
        std::size_t present[inputs]{};
        std::size_t votes[most_classes]{};
        std::size_t row = 0;
        std::size_t pass = 0; ///< 0 for the means, and i + 1 for the categories of input i.
    };

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state& now) { return now.pass > inputs; }

    /// The first input that has no value in any row, or `inputs`.
    [[nodiscard]] static constexpr std::size_t first_empty(const state& now) {
        std::size_t input = 0;
        while (input < inputs && now.present[input] > 0) ++input;
        return input;
    }

    constexpr void advance(state& now, steps budget) const {
        while (budget > 0 && !done(now)) {
            if (now.row < data.size()) {
                add(now, data.rows[now.row++]);
                budget -= now.pass == 0 ? 20 + 14 * steps{inputs} : 30;
                continue;
            }
            if (now.pass > 0) elect(now);
            do ++now.pass;
            while (!done(now) && !categorical.has(now.pass - 1));
            now.row = 0;
            budget -= 4 * steps{most_classes + inputs};
        }
    }

private:
    /// A running mean, in parts so small that no sum can overflow.
    static constexpr void add(state& now, const auto& row) {
        if (const std::size_t i = now.pass - 1; now.pass > 0) {
            now.votes[static_cast<std::size_t>(row.inputs.cells[i]) % most_classes] += !row.filled.has(i);
            return;
        }
        for (std::size_t i = 0; i < inputs; ++i) {
            if (row.filled.has(i)) continue;
            const auto count = static_cast<double>(++now.present[i]);
            double& mean = now.found.fills[i].value;
            mean += static_cast<double>(row.inputs.cells[i]) / count - mean / count;
        }
    }

    static constexpr void elect(state& now) {
        for (std::size_t k = 0, most = 0; k < most_classes; now.votes[k++] = 0)
            if (now.votes[k] > most) {
                most = now.votes[k];
                now.found.fills[now.pass - 1].value = static_cast<double>(k);
            }
    }
};

template <const auto& Data>
inline constexpr fill_search<std::remove_cvref_t<decltype(Data)>> fill_search_of{Data};

/// Fills one row.
template <std::size_t Inputs>
struct filler {
    fill_row<Inputs> values;
    bool mirrored;

    template <class T, std::size_t Targets>
    constexpr void operator()(example<T, Inputs, Targets>& row) const {
        for (std::size_t word = 0; word <= Inputs / 32; ++word)
            for (auto bits = row.filled.words[word]; bits != 0; bits &= bits - 1) {
                const std::size_t i = 32 * word + static_cast<std::size_t>(__builtin_ctzl(bits));
                row.inputs.cells[i] = static_cast<T>(values.fills[i].value);
                if constexpr (Inputs == Targets)
                    if (mirrored) row.targets.cells[i] = row.inputs.cells[i];
            }
    }
};

template <const auto& Training>
inline constexpr filler<Training.inputs> filler_from{run_sliced<fill_search_of<Training>>.found,
                                                     Training.missing.mirrored};

} // namespace detail

/// What the rows of `data` would fill a missing input with.
template <data_source Data>
[[nodiscard]] constexpr fill_row<Data::inputs> fill_values(const Data& data) {
    return run_whole(detail::fill_search<Data>{data}).found;
}

template <const auto& Data>
[[nodiscard]] constexpr auto fill_values() {
    if constexpr (constexpr auto mistake = data_mistake<Data>(); a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return run_sliced<detail::fill_search_of<Data>>.found;
}

} // namespace foregone
