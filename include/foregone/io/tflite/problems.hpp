#pragma once

/// What can be wrong with a .tflite file.

#include <foregone/io/import/status.hpp>
#include <foregone/support/problems.hpp>

namespace foregone {

enum class tflite_problem {
    none,
    not_tflite,
    git_lfs_pointer,
    malformed,
    too_large,
    unsupported_operator,
    unsupported_operands,
    unsupported_type,
    unsupported_weights,
    partly_quantised,
    shape_mismatch,
    not_finite,
    different_network,
    other_weights,
    other_classes,
    unsupported_recurrence,
    written_out_recurrence,
};

FOREGONE_PROBLEM(tflite_problem::not_tflite, "this is not a .tflite file; convert the model with "
                                             "tf.lite.TFLiteConverter, or use import_onnx for an ONNX file");
FOREGONE_PROBLEM(tflite_problem::git_lfs_pointer,
                 "this is a Git LFS pointer, not the file itself; run git lfs pull");
FOREGONE_PROBLEM(tflite_problem::malformed,
                 "the .tflite file is cut short, or breaks the format here; copy or convert it again");
FOREGONE_PROBLEM(tflite_problem::too_large,
                 "the .tflite model is past a limit: 10 MiB, 4 MiB of weights, 128 layers, "
                 "16,384 units or terms in a layer, or 1,048,576 cells in a tensor");
FOREGONE_PROBLEM(tflite_problem::unsupported_operator,
                 "these TFLite operators are not supported; docs/tflite.md lists those that are");
FOREGONE_PROBLEM(
    tflite_problem::unsupported_operands,
    "this TFLite operator is not supported on these inputs, or with these options; see docs/tflite.md");
FOREGONE_PROBLEM(tflite_problem::unsupported_type,
                 "this tensor is neither float32 nor int8; convert the model to float, or with "
                 "a representative_dataset and TFLITE_BUILTINS_INT8");
FOREGONE_PROBLEM(tflite_problem::unsupported_weights,
                 "these weights are not symmetric int8 from -127 to 127, as TFLite specifies; "
                 "convert the model again with a current TensorFlow");
FOREGONE_PROBLEM(tflite_problem::partly_quantised,
                 "this operator mixes float and int8; convert the model to float, or with "
                 "a representative_dataset and TFLITE_BUILTINS_INT8");
FOREGONE_PROBLEM(tflite_problem::shape_mismatch,
                 "the shapes at this TFLite operator do not fit; convert the model with "
                 "fixed sizes and a batch of 1");
FOREGONE_PROBLEM(
    tflite_problem::not_finite,
    "this weight, scale or zero point is infinite, NaN or out of range; check the converted model");
FOREGONE_PROBLEM(tflite_problem::different_network,
                 "the .tflite file has other layers than the model; import_tflite<file>() shows its type");
FOREGONE_PROBLEM(tflite_problem::other_weights,
                 "the model was fitted to the dead channels and scales of another file; "
                 "make it with import_tflite<file, fg::any_weights{}>()");
FOREGONE_PROBLEM(tflite_problem::other_classes, "the .tflite file has other classes than the model");

FOREGONE_PROBLEM(tflite_problem::unsupported_recurrence,
                 "this LSTM needs float weights, four gates and tanh, and no peepholes, projection, layer "
                 "norm or given state; convert a plain LSTM to float");
FOREGONE_PROBLEM(tflite_problem::written_out_recurrence,
                 "this is an unrolled or looped recurrent layer; convert an LSTM from tf_keras with "
                 "batch_size=1 and unroll=False, or export an ONNX GRU or LSTM node");

using tflite_status = import_status<tflite_problem>;

} // namespace foregone
