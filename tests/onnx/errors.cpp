#include <foregone/io/onnx.hpp>

#include <onnx_test_files.hpp>

#include <string_view>

namespace fg = foregone;

constexpr fg::refused earlier_error;
static_assert(fg::any_refused<decltype(fg::import_onnx<earlier_error>())>);

#ifdef SIDE_FILE_FORGOTTEN
// expect: the weights are in a side file
// expect: "torch_sine.onnx.data"|'s', 'i', 'n', 'e', '.', 'o', 'n', 'n', 'x', '.', 'd'
constexpr auto model = fg::import_onnx<torch_sine_onnx>();
static_assert(model({0.5})[0] > 0.4);
#endif

#ifdef UNSUPPORTED_OPERATORS
// expect: these ONNX operators are not supported
// expect: ("Sin, CumSum"|'S', 'i', 'n', ',', ' ', 'C').*node_number<2>
constexpr auto model = fg::import_onnx<sine_and_sums_onnx>();
#endif

#ifdef NAN_WEIGHT
// expect: infinite or NaN
// expect: node_number<3>.*("2.weight"|'2', '.', 'w').*at_byte<390>
constexpr auto model = fg::import_onnx<diverged_onnx>();
#endif

#ifdef TRUNCATED
// expect: ends too early
// expect: at_byte<600>
constexpr std::string_view half{torchscript_iris_onnx, 600};
constexpr auto model = fg::import_onnx<half>();
#endif

#ifdef TFLITE_FILE
// expect: this is a TensorFlow Lite file
constexpr char model_tflite[] = "\x1c\0\0\0TFL3\x14\0";
constexpr auto model = fg::import_onnx<model_tflite>();
#endif

#ifdef GIT_LFS_POINTER
// expect: run git lfs pull
constexpr char pointer[] = "version https://git-lfs.github.com/spec/v1\n";
constexpr auto model = fg::import_onnx<pointer>();
#endif

#ifdef NOT_BYTES
// expect: take embedded files
constexpr int number = 1;
constexpr auto model = fg::import_onnx<number>();
#endif
