#pragma once

/// Why a weights file was refused.

#include <foregone/support/problems.hpp>

#include <cstddef>

namespace foregone {

enum class load_problem : unsigned char {
    none,
    not_a_weights_file,
    unknown_version,
    truncated,
    trailing_bytes,
    corrupted,
    other_scalar,
    other_depth,
    other_layer_size,
    other_layer_kind,
    other_connections,
    other_input_columns,
    other_target_columns,
    other_classes,
    unreadable,
    other_categories,
};

FOREGONE_PROBLEM(load_problem::not_a_weights_file,
                 "this is not a weights file; give one that fg::save wrote");
FOREGONE_PROBLEM(load_problem::unknown_version,
                 "the file is of an unknown version; use the foregone that wrote it");
FOREGONE_PROBLEM(load_problem::truncated, "the file is cut short; save it again, in binary mode");
FOREGONE_PROBLEM(load_problem::trailing_bytes,
                 "more bytes follow the end of the file; save it again, in binary mode");
FOREGONE_PROBLEM(load_problem::corrupted, "the file does not match its CRC; save it again, in binary mode");
FOREGONE_PROBLEM(load_problem::other_scalar,
                 "the file has another kind of number; load into the type that was saved");
FOREGONE_PROBLEM(load_problem::other_depth,
                 "the file has another number of layers; what fg::train made of net is a fg::trained<net>");
FOREGONE_PROBLEM(load_problem::other_layer_size,
                 "a layer has other <inputs, outputs>; load into the type that was saved");
FOREGONE_PROBLEM(load_problem::other_layer_kind,
                 "a layer has another kind or activation; load into the type that was saved");
FOREGONE_PROBLEM(load_problem::other_connections,
                 "the layers have other shapes or connections; load into the type that was saved");
FOREGONE_PROBLEM(load_problem::other_input_columns,
                 "the file's inputs have other names than the model's, or another order");
FOREGONE_PROBLEM(load_problem::other_target_columns,
                 "the file's targets have other names than the model's, or another order");
FOREGONE_PROBLEM(load_problem::other_classes,
                 "the file has other classes than the model, or another order of them");
FOREGONE_PROBLEM(load_problem::unreadable, "a block of the storage cannot be read");
FOREGONE_PROBLEM(load_problem::other_categories,
                 "the file has other categories than the model, or another order or spelling of them");

/// True when the model was loaded.
struct [[nodiscard]] load_status {
    load_problem problem = load_problem::none;
    std::size_t layer = 0;  ///< For `other_layer_…`, the file's first layer that differs, scaling included.
    bool fell_back = false; ///< It came from the older slot, since a later save is damaged or does not fit.

    constexpr explicit operator bool() const { return problem == load_problem::none; }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

/// Labels for the facts in an error.
template <std::size_t Index>
struct layer_in_file;
template <std::size_t... Counts>
struct file_has;
template <std::size_t... Counts>
struct model_has;

} // namespace foregone
