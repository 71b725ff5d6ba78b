#include <foregone/io/onnx.hpp>
#include <foregone/io/tflite.hpp>

#include <keras_lstm_looped_tflite.hpp>
#include <node_clip_onnx.hpp>

namespace fg = foregone; // NOLINT(misc-unused-alias-decls): the cases use it

#ifdef OTHER_EQUATIONS
// expect: this GRU or LSTM needs linear_before_reset=1
// expect: "clip"|'c', 'l', 'i', 'p'
constexpr auto model = fg::import_onnx<node_clip_onnx>();
#endif

#ifdef LOOPED_LSTM
// expect: this is an unrolled or looped recurrent layer
constexpr auto model = fg::import_tflite<keras_lstm_looped_tflite>();
#endif
