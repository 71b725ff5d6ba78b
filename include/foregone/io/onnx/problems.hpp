#pragma once

/// What can be wrong with an ONNX file.

#include <foregone/io/import/status.hpp>
#include <foregone/support/problems.hpp>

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
    open_size,
    lost_constant,
    shape_mismatch,
    not_finite,
    different_network,
    other_weights,
    other_classes,
    partly_quantised,
    unsupported_weights,
    unsupported_recurrence,
    written_out_recurrence,
};

FOREGONE_PROBLEM(onnx_problem::not_onnx,
                 "this is not an ONNX file; give the .onnx file first, and its side file second");
FOREGONE_PROBLEM(onnx_problem::tflite_file,
                 "this is a TensorFlow Lite file; import it with import_tflite, or for C name it .tflite");
FOREGONE_PROBLEM(onnx_problem::checkpoint_file,
                 "this is a checkpoint or an archive (.pt, .keras, .h5); export the model as ONNX");
FOREGONE_PROBLEM(onnx_problem::git_lfs_pointer,
                 "this is a Git LFS pointer, not the file itself; run git lfs pull");
FOREGONE_PROBLEM(onnx_problem::truncated,
                 "the ONNX file is empty or ends too early; copy or export it again");
FOREGONE_PROBLEM(onnx_problem::malformed, "the ONNX file breaks the format here; copy or export it again");
FOREGONE_PROBLEM(onnx_problem::too_large,
                 "the ONNX model is past a limit: 10 MiB, 1,048,576 parameters, 16,384 units in a layer, 128 "
                 "layers, 2,048 tensors, 1,048,576 cells in one, or 16 inputs or outputs");
FOREGONE_PROBLEM(onnx_problem::unsupported_opset,
                 "the ONNX opset is not one of 6 to 28; export with one of those");
FOREGONE_PROBLEM(onnx_problem::side_file_missing,
                 "the weights are in a side file; give it too, as in import_onnx<m_onnx, m_onnx_data>(), "
                 "or for C keep m.onnx.data beside m.onnx");
FOREGONE_PROBLEM(onnx_problem::wrong_side_file,
                 "the side file has the wrong size; give the one that was exported with this model");
FOREGONE_PROBLEM(onnx_problem::several_side_files,
                 "the weights are in several side files; save with all_tensors_to_one_file=True");
FOREGONE_PROBLEM(onnx_problem::unsupported_operator,
                 "these ONNX operators are not supported; docs/import.md lists those that are");
FOREGONE_PROBLEM(onnx_problem::unsupported_operands,
                 "this ONNX operator is not supported on these inputs or options; see docs/import.md");
FOREGONE_PROBLEM(onnx_problem::unsupported_attribute,
                 "this attribute of the ONNX node is unknown, and might change its meaning");
FOREGONE_PROBLEM(onnx_problem::unsupported_type,
                 "this ONNX value is not a dense tensor of float, double or 8-bit codes; export in float");
FOREGONE_PROBLEM(onnx_problem::training_mode,
                 "this ONNX node is in training mode; call model.eval() before exporting");
FOREGONE_PROBLEM(onnx_problem::open_size,
                 "this ONNX node needs the input's size; export with no dynamic axis but the batch");
FOREGONE_PROBLEM(onnx_problem::lost_constant,
                 "Keras wrote a Normalization layer's mean and variance as inputs, without their values; "
                 "use Rescaling, or export on the PyTorch back end");
FOREGONE_PROBLEM(onnx_problem::shape_mismatch, "the shapes at this ONNX node do not fit together");
FOREGONE_PROBLEM(onnx_problem::not_finite, "this ONNX weight is infinite or NaN, or gives that (a zero "
                                           "divisor, a negative variance); check the trained model");
FOREGONE_PROBLEM(onnx_problem::different_network,
                 "the ONNX file has other layers than the model; import_onnx<file>() shows its type");
FOREGONE_PROBLEM(onnx_problem::other_weights,
                 "the model was fitted to the dead channels and scales of another file; "
                 "make it with import_onnx<file, fg::any_weights{}>()");
FOREGONE_PROBLEM(onnx_problem::other_classes,
                 "the ONNX file has other classes than the model, or has them in another order");
FOREGONE_PROBLEM(onnx_problem::partly_quantised,
                 "this ONNX node works on floats in a quantised graph; quantise every node, or none");
FOREGONE_PROBLEM(onnx_problem::unsupported_weights,
                 "this ONNX weight lies over 127 steps from its zero point; quantise the weights "
                 "symmetrically, from -127 to 127");

FOREGONE_PROBLEM(onnx_problem::unsupported_recurrence,
                 "this GRU or LSTM needs linear_before_reset=1, float weights and default activations, and "
                 "no peepholes, clip, input_forget or sequence_lens");
FOREGONE_PROBLEM(onnx_problem::written_out_recurrence,
                 "this is an unrolled or looped recurrent layer; export it as a GRU or LSTM node, with "
                 "onnxscript 0.7.2 or later, or with dynamo=False");

using onnx_status = import_status<onnx_problem>;

} // namespace foregone
