#pragma once

/// What can be wrong with an ONNX file, and where.

#include <cstddef>

namespace foregone {

enum class onnx_problem {
    none,
    not_onnx,
    tflite_file,
    checkpoint_file,
    git_lfs_pointer,
    truncated,
    malformed,
    too_large,
    unsupported_opset,
    side_file_missing,
    wrong_side_file,
    several_side_files,
    unsupported_operator,
    unsupported_operands,
    unsupported_attribute,
    unsupported_type,
    training_mode,
    branch,
    no_scores,
    shape_mismatch,
    not_finite,
    different_network,
    other_classes,
};

/// How an import went. It is true if it worked.
struct [[nodiscard]] onnx_status {
    onnx_problem problem{};
    std::size_t byte{}; ///< Where, in the file or its side file.
    std::size_t node{}; ///< Which node, counting from 1, or 0 if the problem lies in none.
    char op[32]{};      ///< That node's operator.
    char name[64]{};    ///< The attribute, tensor or side file at fault, or else the node's own name.

    constexpr explicit operator bool() const { return problem == onnx_problem::none; }

    [[nodiscard]] constexpr const char* message() const {
        switch (problem) {
        case onnx_problem::not_onnx: return "not an ONNX file";
        case onnx_problem::tflite_file: return "a TensorFlow Lite file";
        case onnx_problem::checkpoint_file: return "a checkpoint or an archive";
        case onnx_problem::git_lfs_pointer: return "a Git LFS pointer";
        case onnx_problem::truncated: return "the file is empty or cut short";
        case onnx_problem::malformed: return "the file breaks the format";
        case onnx_problem::too_large: return "the model is past a size limit";
        case onnx_problem::unsupported_opset: return "the opset is not one of 7 to 28";
        case onnx_problem::side_file_missing: return "the weights are in a side file, which was not given";
        case onnx_problem::wrong_side_file: return "the side file has the wrong size";
        case onnx_problem::several_side_files: return "the weights are in several side files";
        case onnx_problem::unsupported_operator: return "an operator is not supported";
        case onnx_problem::unsupported_operands: return "an operator is not supported on these inputs";
        case onnx_problem::unsupported_attribute: return "an attribute is unknown";
        case onnx_problem::unsupported_type: return "a value is not a dense tensor of float or double";
        case onnx_problem::training_mode: return "a node is in training mode";
        case onnx_problem::branch: return "the graph is not one chain of layers";
        case onnx_problem::no_scores: return "the graph gives no scores or probabilities";
        case onnx_problem::shape_mismatch: return "the shapes do not fit a layer on one whole example";
        case onnx_problem::not_finite: return "a weight or constant is not finite";
        case onnx_problem::different_network: return "the file has other layers than the model";
        case onnx_problem::other_classes:
            return "the file has other classes than the model, or another order";
        default: return "no problem";
        }
    }
};

namespace onnx {

/// The limits that `too_large` states.
inline constexpr std::size_t byte_limit = 10 << 20;
inline constexpr std::size_t parameter_limit = 1 << 20;
inline constexpr int width_limit = 16'384;
inline constexpr int layer_limit = 64;
inline constexpr int value_limit = 1'024;
inline constexpr int rank_limit = 8;

/// A stretch of the file. Everything that is read refers back to the file this way, and copies nothing.
struct span {
    int begin;
    int end;
};

/// An `onnx_status` before its names are copied out of the file.
struct fault {
    onnx_problem problem;
    int byte;
    int node;
    span op;
    span name;
};

template <std::size_t Count>
constexpr fault first_of(const fault (&candidates)[Count]) {
    for (const fault& each : candidates)
        if (each.problem != onnx_problem::none) return each;
    return {};
}

/// Copies as much as fits, and nothing that could disturb a terminal.
template <std::size_t Size>
constexpr void copy_name(const auto* bytes, span name, char (&to)[Size]) {
    for (int i = 0; i < name.end - name.begin && i + 1 < int{Size}; ++i) {
        const auto letter = static_cast<unsigned char>(bytes[name.begin + i]);
        to[i] = letter < ' ' || letter > '~' ? '?' : static_cast<char>(letter);
    }
}

constexpr onnx_status describe(const fault& found, const auto* bytes) {
    onnx_status status{found.problem, static_cast<std::size_t>(found.byte),
                       static_cast<std::size_t>(found.node)};
    copy_name(bytes, found.op, status.op);
    copy_name(bytes, found.name, status.name);
    return status;
}

} // namespace onnx
} // namespace foregone
