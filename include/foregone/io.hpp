#pragma once

/// Weights files, their two-slot store, and import from ONNX and TensorFlow Lite.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/io/load.hpp>
#include <foregone/io/onnx.hpp>
#include <foregone/io/save.hpp>
#include <foregone/io/slots.hpp>
#include <foregone/io/tflite.hpp>
#include <foregone/layers/one_hot.hpp>
#include <foregone/model.hpp>

#include <foregone/support/macros_on.hpp>
