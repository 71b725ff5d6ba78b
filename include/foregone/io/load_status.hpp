#pragma once

/// Why a weights file was refused: as a value at run time, and as a compile error.

#include <foregone/support/refusal.hpp>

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
    other_input_columns,
    other_target_columns,
    other_classes,
    unreadable,
};

/// True when the model was loaded.
struct [[nodiscard]] load_status {
    load_problem problem = load_problem::none;
    std::size_t layer = 0;  ///< For `other_layer_…`, the first layer that differs, as in `model.layer<0>()`.
    bool fell_back = false; ///< It came from the older slot, since a later save is damaged or does not fit.

    constexpr explicit operator bool() const { return problem == load_problem::none; }

    [[nodiscard]] constexpr const char* message() const {
        switch (problem) {
        case load_problem::not_a_weights_file: return "not a weights file";
        case load_problem::unknown_version: return "a version of the format that this library does not know";
        case load_problem::truncated: return "the file is cut short";
        case load_problem::trailing_bytes: return "more bytes follow the end of the file";
        case load_problem::corrupted: return "the file does not match its CRC";
        case load_problem::other_scalar: return "the file has another scalar type than the model";
        case load_problem::other_depth: return "the file has another number of layers than the model";
        case load_problem::other_layer_size: return "a layer in the file has another size";
        case load_problem::other_layer_kind: return "a layer in the file has another kind or activation";
        case load_problem::other_input_columns: return "the file's inputs have other names, or another order";
        case load_problem::other_target_columns:
            return "the file's targets have other names, or another order";
        case load_problem::other_classes: return "the file has other classes, or another order of them";
        case load_problem::unreadable: return "a block of the storage cannot be read";
        default: return "no problem";
        }
    }
};

template <std::size_t... Counts>
struct file_has;
template <std::size_t... Counts>
struct model_has;

template <load_problem Problem, class... Facts>
struct cannot_load {
    static_assert(Problem != load_problem::not_a_weights_file,
                  "foregone: this is not a weights file; embed one that fg::save wrote");
    static_assert(Problem != load_problem::unknown_version,
                  "foregone: the weights file is of an unknown version; use the foregone that wrote it");
    static_assert(Problem != load_problem::truncated && Problem != load_problem::trailing_bytes &&
                      Problem != load_problem::corrupted,
                  "foregone: the weights file is damaged; save it again, in binary mode");
    static_assert(
        Problem != load_problem::other_scalar,
        "foregone: the file's numbers have other <bytes>; load float as float and double as double");
    static_assert(Problem != load_problem::other_depth,
                  "foregone: the file has other <layers>; what fg::train made of net is a fg::trained<net>");
    static_assert(
        Problem != load_problem::other_layer_size,
        "foregone: the file's layer has other <inputs, outputs>; load into the type that was saved");
    static_assert(
        Problem != load_problem::other_layer_kind,
        "foregone: the file's layer has another kind or activation; load into the type that was saved");
    static_assert(Problem != load_problem::other_input_columns &&
                      Problem != load_problem::other_target_columns && Problem != load_problem::other_classes,
                  "foregone: the file was saved from a model with other names than this type has; load it as "
                  "fg::trained<net>, which takes the file's");
};

} // namespace foregone
