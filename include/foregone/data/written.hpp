#pragma once

/// Data sets that are written in the program, or made from another.

#include <foregone/data/classes.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/data/mistakes.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace foregone {

/// Examples from a matrix of inputs and a matrix of targets.
template <class T, std::size_t Rows, std::size_t Inputs, class U, std::size_t TargetRows, std::size_t Targets>
[[nodiscard]] constexpr dataset<double, Rows, Inputs, Targets>
make_dataset(const matrix<T, Rows, Inputs>& inputs, const matrix<U, TargetRows, Targets>& targets) {
    dataset<double, Rows, Inputs, Targets> data{};
    if constexpr (Rows != TargetRows)
        refuse(error<rows_do_not_pair<expected_count<Rows>, given_count<TargetRows>>>);
    else
        for (std::size_t r = 0; r < Rows; ++r)
            data.rows[r] = {cast<double>(inputs[r]), cast<double>(targets[r])};
    return data;
}

namespace detail {

/// What stands in `targets` for a class: its label, or the whole number that its name spells.
constexpr double target_of(const auto& classes, std::size_t label) {
    if (classes.named || label >= classes.size()) return static_cast<double>(label);
    const std::string_view name = classes[label];
    long long number = 0;
    for (const char digit : name) number = digit == '-' ? 0 : 10 * number + (digit - '0');
    return static_cast<double>(name[0] == '-' ? -number : number);
}

} // namespace detail

/// Examples from a matrix of inputs and each row's position in a list of classes:
/// `make_dataset(inputs, {0, 1, 1, 0}, class_list{"same", "different"})`.
template <class T, std::size_t Rows, std::size_t Inputs, std::size_t Labels, class_set Classes>
[[nodiscard]] constexpr dataset<double, Rows, Inputs, 1, Classes>
make_dataset(const matrix<T, Rows, Inputs>& inputs, const std::size_t (&labels)[Labels],
             const Classes& classes) {
    dataset<double, Rows, Inputs, 1, Classes> data{{}, classes};
    if constexpr (Rows != Labels)
        refuse(error<rows_do_not_pair<expected_count<Rows>, given_count<Labels>>>);
    else
        for (std::size_t r = 0; r < Rows; ++r)
            data.rows[r] = {cast<double>(inputs[r]), {detail::target_of(classes, labels[r])}, labels[r]};
    return data;
}

/// The same rows with their inputs as their targets, for an autoencoder.
template <class T, std::size_t Rows, std::size_t Inputs, std::size_t Targets, class Classes, auto Categories>
[[nodiscard]] constexpr dataset<T, Rows, Inputs, Inputs, no_classes, Categories>
autoencoding(const dataset<T, Rows, Inputs, Targets, Classes, Categories>& data) {
    dataset<T, Rows, Inputs, Inputs, no_classes, Categories> mirrored{
        {}, {}, data.input_names, {}, data.categorical, data.missing};
    mirrored.missing.mirrored = true;
    for (std::size_t r = 0; r < Rows; ++r) {
        const auto& row = data.rows[r];
        mirrored.rows[r] = {row.inputs, row.inputs, 0, row.group, row.recording, row.filled};
    }
    return mirrored;
}

/// Whole rows are so cheap to copy that one slice holds the largest data set.
template <const auto& Data>
[[nodiscard]] constexpr auto autoencoding() {
    if constexpr (constexpr auto mistake = data_mistake<Data>(); a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return autoencoding(Data);
}

} // namespace foregone
