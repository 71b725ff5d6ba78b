#pragma once

/// The compile errors about data sets. Those about CSV text are in csv/problems.hpp.

#include <foregone/data/dataset.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// Labels for the numbers in an error about data.
template <std::size_t>
struct network_inputs;
template <std::size_t>
struct input_columns;
template <std::size_t>
struct data_row;
template <std::size_t>
struct data_column;
template <std::size_t>
struct rows_in_all;
template <std::size_t>
struct rows_held_out;
template <std::size_t>
struct groups_in_all;
template <std::size_t>
struct window_samples;
template <std::size_t>
struct window_channels;

FOREGONE_MISTAKE(text_is_not_data,
                 "this is the file's text; make a data set of it first, with read_csv<text, target>()");
FOREGONE_MISTAKE(split_is_not_data, "this is a whole split; choose a part, as in parts.train or parts.test");
FOREGONE_MISTAKE(
    not_a_data_set,
    "a data set belongs here, from read_csv or make_dataset; it comes after the network or model");
FOREGONE_MISTAKE(rows_do_not_pair, "give as many rows of targets, or labels, as rows of inputs");
FOREGONE_MISTAKE(not_a_split_rule, "name the rule of the split, as in stratified{0.2} or every_nth{5}");
FOREGONE_MISTAKE(cannot_split, "a split must leave rows in both parts; give a share between 0 and 1, such as "
                               "0.2, or a step from 2 to the number of rows");
FOREGONE_MISTAKE(too_few_groups,
                 "by_group needs a share between 0 and 1, and two or more groups of some class; "
                 "give read_csv their column with fg::recordings, or split by_time");
FOREGONE_MISTAKE(no_such_group, "a group of holding_out has no rows; give values of the first column of "
                                "fg::recordings or, without one, numbers of files from 0");
FOREGONE_MISTAKE(model_comes_first,
                 "give the model first and the data second; train takes a float network, and "
                 "its result in round brackets holds the model as .model");
FOREGONE_MISTAKE(inputs_do_not_fit,
                 "input<N> must equal the data's number of input columns; change it, or choose "
                 "other columns");

FOREGONE_MISTAKE(samples_are_not_windows,
                 "the model takes a window, and a row of this data is one sample; cut it first, with "
                 "fg::windows<data, samples, fg::hop{n}>()");
FOREGONE_MISTAKE(windows_do_not_fit,
                 "input<samples, channels> must be the shape of a window; a column of times goes in "
                 "fg::ignoring, and one of takes or sessions in fg::recordings");

/// The `error` for a variable that is no constant data set, or `nullptr`.
template <const auto& Data>
constexpr auto data_mistake() {
    using given = std::remove_cvref_t<decltype(Data)>;
    if constexpr (a_mistake<decltype(argument_mistake<Data>())> || data_source<given>)
        return argument_mistake<Data>();
    else
        return error<first_mistake_of<
            unless<!std::is_same_v<std::remove_extent_t<given>, char>, text_is_not_data<given>>,
            unless<!requires { Data.train; }, split_is_not_data<given>>, not_a_data_set<given>>>;
}

} // namespace foregone
