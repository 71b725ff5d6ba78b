#pragma once

/// What can go wrong in training and scoring: a value at run time, and an error at compile time.

#include <foregone/data/arguments.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

enum class training_problem {
    none,
    bad_option,
    no_rows,
    other_input_columns,
    other_target_columns,
    other_classes,
    outputs_do_not_fit,
    unknown_class, ///< `column` is its number
    input_out_of_range,
    target_out_of_range,
    input_not_resolved,
    target_not_resolved,
    target_is_no_class,
    not_one_class,
    diverged,
    dead_output, ///< `column` is its number
};

/// True if all went well, or else a problem and its place. Rows, columns and epochs count from 1, and are 0
/// where they do not apply.
struct [[nodiscard]] training_status {
    training_problem problem = training_problem::none;
    std::size_t row = 0;
    std::size_t column = 0;
    std::size_t epoch = 0;

    constexpr explicit operator bool() const { return problem == training_problem::none; }

    [[nodiscard]] constexpr const char* message() const {
        switch (problem) {
        case training_problem::bad_option: return "an option's value is out of range";
        case training_problem::no_rows: return "the data has no rows";
        case training_problem::other_input_columns:
            return "the inputs have other names, or another order, than in training";
        case training_problem::other_target_columns:
            return "the targets have other names, or another order, than in training";
        case training_problem::other_classes: return "the classes are not just those of training, in order";
        case training_problem::outputs_do_not_fit:
            return "the outputs fit neither the targets nor the classes";
        case training_problem::unknown_class: return "the model was not trained with one of the classes";
        case training_problem::input_out_of_range: return "an input is not finite, or too large";
        case training_problem::target_out_of_range: return "a target is beyond what the output can give";
        case training_problem::target_is_no_class:
            return "a target is a quantity, and accuracy needs classes";
        case training_problem::not_one_class: return "confusion needs exactly one class in each row";
        case training_problem::input_not_resolved:
            return "an input column varies too little for the scalar type; subtract its offset, or use "
                   "double";
        case training_problem::target_not_resolved:
            return "a target column varies too little for the scalar type; subtract its offset, or use "
                   "double";
        case training_problem::diverged: return "training diverged; lower the learning rate";
        case training_problem::dead_output:
            return "an output is the same for nearly every row, because units have died; use restarts, a "
                   "lower rate, or leaky_relu";
        default: return "no problem";
        }
    }
};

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

template <class... Facts>
struct other_input_columns {
    static_assert(
        never<Facts...>,
        "foregone: these input columns have other names, or another order, than those of "
        "the training data; list them in its order with fg::inputs_from, by fg::nth if they were renamed");
};

template <class... Facts>
struct other_target_columns {
    static_assert(
        never<Facts...>,
        "foregone: these target columns have other names, or another order, than those of "
        "the training data; list them in its order with fg::targets_from, by fg::nth if they were renamed");
};

template <class... Facts>
struct other_classes {
    static_assert(never<Facts...>, "foregone: these classes are not just those of the training data, in its "
                                   "order; give read_csv that list of classes");
};

template <class... Facts>
struct outputs_do_not_fit {
    static_assert(never<Facts...>,
                  "foregone: the last layer needs a unit for each class or for each target "
                  "column; two classes may share one sigmoid unit, and softmax needs two or more");
};

template <class... Facts>
struct unknown_class {
    static_assert(never<Facts...>,
                  "foregone: the data has a class that the model was not trained with; check "
                  "its spelling (classes count from 1 in sorted order)");
};

template <class... Facts>
struct input_out_of_range {
    static_assert(never<Facts...>, "foregone: an input is not finite or too large for the network's scalar "
                                   "type; use smaller units, or basic_network<double, ...>");
};

template <class... Facts>
struct target_out_of_range {
    static_assert(never<Facts...>, "foregone: a target is beyond what the output layer can give; for plain "
                                   "numbers use a linear output, as in dense<1>");
};

template <class... Facts>
struct target_is_no_class {
    static_assert(never<Facts...>, "foregone: accuracy and confusion count classes, and this target is a "
                                   "quantity; use rmse, r_squared or largest_error");
};

template <class... Facts>
struct not_one_class {
    static_assert(never<Facts...>, "foregone: confusion needs exactly one class in each row; for several "
                                   "on/off labels or other whole numbers, use accuracy");
};

template <class... Facts>
struct input_not_resolved {
    static_assert(never<Facts...>, "foregone: rounding to float loses the variation of this input column; "
                                   "subtract its offset, leave it out, or use basic_network<double, ...>");
};

template <class... Facts>
struct target_not_resolved {
    static_assert(never<Facts...>, "foregone: rounding to float loses the variation of this target column; "
                                   "subtract its offset, or use basic_network<double, ...>");
};

template <class... Facts>
struct training_diverged {
    static_assert(never<Facts...>, "foregone: training diverged; lower the learning rate, say to a tenth, or "
                                   "leave the optimiser out to get the default");
};

template <class... Facts>
struct dead_output {
    static_assert(never<Facts...>,
                  "foregone: this output is the same for nearly every row, because units have died; use "
                  "restarts{}, a lower rate, more units, or leaky_relu");
};

template <class... Facts>
struct no_rows {
    static_assert(never<Facts...>, "foregone: the data has no rows");
};

/// The error that reports `Status` for a model and its data.
template <training_status Status, class Model, class Data, std::size_t Classes>
constexpr auto error_for() {
    using row = data_row<Status.row>;
    using column = data_column<Status.column>;
    if constexpr (Status.problem == training_problem::outputs_do_not_fit)
        return error<outputs_do_not_fit<network_outputs<Model::outputs>, target_columns<Data::targets>,
                                        classes_in_data<Classes>>>;
    else if constexpr (Status.problem == training_problem::other_input_columns)
        return error<other_input_columns<input_columns<Data::inputs>>>;
    else if constexpr (Status.problem == training_problem::other_target_columns)
        return error<other_target_columns<target_columns<Data::targets>>>;
    else if constexpr (Status.problem == training_problem::other_classes)
        return error<other_classes<classes_in_data<Classes>>>;
    else if constexpr (Status.problem == training_problem::unknown_class)
        return error<unknown_class<class_number<Status.column>>>;
    else if constexpr (Status.problem == training_problem::input_out_of_range)
        return error<input_out_of_range<row, column>>;
    else if constexpr (Status.problem == training_problem::target_out_of_range)
        return error<target_out_of_range<row, column>>;
    else if constexpr (Status.problem == training_problem::target_is_no_class)
        return error<target_is_no_class<row>>;
    else if constexpr (Status.problem == training_problem::not_one_class)
        return error<not_one_class<row>>;
    else if constexpr (Status.problem == training_problem::input_not_resolved)
        return error<input_not_resolved<column>>;
    else if constexpr (Status.problem == training_problem::target_not_resolved)
        return error<target_not_resolved<column>>;
    else if constexpr (Status.problem == training_problem::diverged)
        return error<training_diverged<in_epoch<Status.epoch>>>;
    else if constexpr (Status.problem == training_problem::dead_output)
        return error<dead_output<output_number<Status.column>>>;
    else
        return error<no_rows<>>;
}

} // namespace foregone
