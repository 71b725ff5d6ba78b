#pragma once

/// What can go wrong in scoring and in training. They share one table, since data that does not fit a model
/// is the same problem for both.

#include <foregone/data/arguments.hpp>
#include <foregone/data/sample_rate.hpp>
#include <foregone/support/problems.hpp>

#include <cstddef>

namespace foregone {

enum class training_problem {
    none,
    bad_option,
    no_rows,
    other_input_columns,
    other_sample_rate,
    other_target_columns,
    other_classes,
    needs_one_hot, ///< `column` is the input
    other_categories,
    unknown_category,
    outputs_do_not_fit,
    unknown_class, ///< `column` is its number
    input_out_of_range,
    target_out_of_range,
    input_not_resolved,
    target_not_resolved,
    target_is_no_class,
    not_one_class,
    not_on_or_off,
    not_a_reading,
    no_such_class,
    class_not_chosen,
    class_has_no_rows,
    no_other_rows,
    bad_false_alarms,
    too_few_rows,
    output_not_finite,
    diverged,
    dead_output, ///< `column` is its number
};

FOREGONE_PROBLEM(training_problem::bad_option,
                 "an option's value is out of range: a rate is above 0 and at most 1e6, a momentum is below "
                 "1, a batch has rows, and nothing is negative");
FOREGONE_PROBLEM(training_problem::no_rows, "the data has no rows");
FOREGONE_PROBLEM(training_problem::other_input_columns,
                 "the input columns have other names, or another order, than those of the training data; "
                 "list them in its order with fg::inputs_from, by fg::nth if they were renamed");
FOREGONE_PROBLEM(training_problem::other_sample_rate,
                 "the data has another sample rate than the model is designed for; resample it, or give the "
                 "layers its rate");
FOREGONE_PROBLEM(training_problem::other_target_columns,
                 "the target columns have other names, or another order, than those of the training data; "
                 "list them in its order with fg::targets_from, by fg::nth if they were renamed");
FOREGONE_PROBLEM(
    training_problem::other_classes,
    "the classes are not just those of the training data, in its order; give read_csv that list of classes");
FOREGONE_PROBLEM(training_problem::needs_one_hot,
                 "the network lacks the categories of this input; right after input<N>, list all in one "
                 "fg::one_hot<fg::categories{input, names...}...>, where inputs count from 0");
FOREGONE_PROBLEM(training_problem::other_categories,
                 "the categories are not just those of the model, in its order; give read_csv "
                 "fg::categories_of<decltype(model)>, or the categories of the first file");
FOREGONE_PROBLEM(training_problem::unknown_category, "this input is not the number of one of its categories");
FOREGONE_PROBLEM(training_problem::outputs_do_not_fit,
                 "the last layer needs a unit for each class or for each target column; two classes may "
                 "share one sigmoid unit, and softmax needs two or more");
FOREGONE_PROBLEM(training_problem::unknown_class,
                 "the data has a class that the model was not trained with; check its spelling (classes "
                 "count from 1 in sorted order)");
FOREGONE_PROBLEM(training_problem::input_out_of_range,
                 "an input is not finite or too large for the network's scalar type; use smaller units, or "
                 "basic_network<double, ...>");
FOREGONE_PROBLEM(training_problem::target_out_of_range,
                 "a target is beyond what the output layer can give; for plain numbers use a linear output, "
                 "as in dense<1>");
FOREGONE_PROBLEM(training_problem::input_not_resolved,
                 "rounding to float loses the variation of this input column; subtract its offset, leave it "
                 "out, or use basic_network<double, ...>");
FOREGONE_PROBLEM(training_problem::target_not_resolved,
                 "rounding to float loses the variation of this target column; subtract its offset, or use "
                 "basic_network<double, ...>");
FOREGONE_PROBLEM(training_problem::target_is_no_class,
                 "this metric counts classes, and this target is a quantity; use rmse, r_squared "
                 "or largest_error");
FOREGONE_PROBLEM(training_problem::not_one_class,
                 "confusion needs exactly one class in each row; for several on/off labels or other whole "
                 "numbers, use accuracy");
FOREGONE_PROBLEM(
    training_problem::not_on_or_off,
    "this metric needs a class in each row, or labels that are 1 for on and 0 or -1 for off; for "
    "other whole numbers, use accuracy");
FOREGONE_PROBLEM(training_problem::not_a_reading,
                 "an integer-only model takes whole readings of 32 bits; if the data is in other units, give "
                 "the fg::scales that the model was made with");
FOREGONE_PROBLEM(training_problem::no_such_class,
                 "the model has no such class; give its name or number as the file has it, or for several "
                 "on/off labels the output's number, from 0");
FOREGONE_PROBLEM(training_problem::class_not_chosen, "name the class that raises the alarm, after the data");
FOREGONE_PROBLEM(training_problem::class_has_no_rows,
                 "the data has no row of the class that is scored, so the score would mean nothing");
FOREGONE_PROBLEM(training_problem::no_other_rows,
                 "AUC compares rows of a class with other rows, and the data does not have both");
FOREGONE_PROBLEM(training_problem::bad_false_alarms,
                 "a rate of false alarms is above 0 and below 1, such as 0.01 for one row in a hundred");
FOREGONE_PROBLEM(training_problem::too_few_rows,
                 "too few rows that should raise no alarm for so low a rate of false alarms; it takes 1 / "
                 "rate of them, and twice that to quantize a detector");
FOREGONE_PROBLEM(training_problem::output_not_finite,
                 "the model's output for this row is NaN or infinite, so the rows have no order");
FOREGONE_PROBLEM(training_problem::diverged, "training diverged; lower the learning rate, say to a tenth, or "
                                             "leave the optimiser out to get the default");
FOREGONE_PROBLEM(training_problem::dead_output,
                 "an output is the same for nearly every row, because units have died; use restarts{}, a "
                 "lower rate, more units, or leaky_relu");

/// True if all went well, or else a problem and its place. Rows, columns and epochs count from 1, and are 0
/// where they do not apply.
struct [[nodiscard]] training_status {
    training_problem problem = training_problem::none;
    std::size_t row = 0;
    std::size_t column = 0;
    std::size_t epoch = 0;
    bool in_validation = false; ///< The place is in the rows of `early_stopping`.

    constexpr explicit operator bool() const { return problem == training_problem::none; }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

/// Labels for the facts in an error.
template <std::size_t>
struct network_outputs;
template <std::size_t>
struct target_columns;
template <std::size_t>
struct classes_in_data;
template <std::size_t>
struct class_number;
template <std::size_t>
struct in_epoch;
template <std::size_t>
struct output_number;

/// The `error` that reports `Status`, with its place, for a `Model` and its `Data`.
template <training_status Status, class Model, const auto& Data>
constexpr auto error_for() {
    constexpr training_problem found = Status.problem;
    if constexpr (found == training_problem::outputs_do_not_fit)
        return error<problem<found, network_outputs<Model::outputs>, target_columns<Data.targets>,
                             classes_in_data<Data.classes.size()>>>;
    else if constexpr (found == training_problem::other_sample_rate)
        return error<problem<found, model_rate<sample_rate_for<Model>>, data_rate<sample_rate_of(Data)>>>;
    else if constexpr (found == training_problem::unknown_class)
        return error<problem<found, class_number<Status.column>>>;
    else if constexpr (found == training_problem::dead_output)
        return error<problem<found, output_number<Status.column>>>;
    else if constexpr (Status.epoch > 0)
        return error<problem<found, in_epoch<Status.epoch>>>;
    else if constexpr (Status.row > 0 && Status.column > 0)
        return error<problem<found, data_row<Status.row>, data_column<Status.column>>>;
    else if constexpr (Status.row > 0)
        return error<problem<found, data_row<Status.row>>>;
    else if constexpr (Status.column > 0)
        return error<problem<found, data_column<Status.column>>>;
    else
        return error<problem<found>>;
}

} // namespace foregone
