#include <foregone/foregone.hpp>

#include <tflite_test_files.hpp>

#include <array>
#include <cstddef>

namespace fg = foregone;

constexpr fg::refused earlier_error;
static_assert(fg::any_refused<decltype(fg::import_tflite<earlier_error>())>);

#ifdef NOT_TFLITE
// expect: this is not a .tflite file
constexpr auto model = fg::import_tflite<keras_dense_int8_expected_csv>();
static_assert(model({0.5})[0] > 0.4);
#endif

#ifdef GIT_LFS_POINTER
// expect: this is a Git LFS pointer
constexpr char pointer[] = "version https://git-lfs.github.com/spec/v1\n";
constexpr auto model = fg::import_tflite<pointer>();
#endif

#ifdef CUT_SHORT
// expect: the .tflite file is cut short
constexpr auto half = [] {
    std::array<char, sizeof keras_dense_int8_tflite / 2> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = keras_dense_int8_tflite[i];
    return bytes;
}();
constexpr auto model = fg::import_tflite<half>();
#endif

#ifdef TOO_LARGE
// expect: the .tflite model is past a limit
constexpr auto model = fg::import_tflite<huge_input_tflite>();
#endif

#ifdef UNSUPPORTED_OPERATORS
// expect: these TFLite operators are not supported
// expect: ("GREATER, SELECT_V2"|'E', 'R', ',', ' ', 'S', 'E').*node_number<2>
constexpr auto model = fg::import_tflite<keras_selu_int8_tflite>();
#endif

#ifdef UNSUPPORTED_OPERANDS
// expect: this TFLite operator is not supported on these inputs
// expect: "DIV"|'D', 'I', 'V'
constexpr auto model = fg::import_tflite<quotient_tflite>();
#endif

#ifdef INT16
// expect: this tensor is neither float32 nor int8
constexpr auto model = fg::import_tflite<int16_tflite>();
#endif

#ifdef WEIGHT_OF_MINUS_128
// expect: these weights are not symmetric int8
constexpr auto model = fg::import_tflite<weight_of_minus_128_tflite>();
#endif

#ifdef DYNAMIC_RANGE
// expect: this operator mixes float and int8
constexpr auto model = fg::import_tflite<dynamic_range_tflite>();
#endif

#ifdef WRONG_SHAPE
// expect: the shapes at this TFLite operator do not fit
constexpr auto model = fg::import_tflite<wrong_shape_tflite>();
#endif

#ifdef NAN_WEIGHT
// expect: this weight, scale or zero point is infinite, NaN or out of range
constexpr auto model = fg::import_tflite<nan_weight_tflite>();
#endif

#ifdef TRAINING_INT8
// expect: train takes a float network
constexpr auto model = fg::import_tflite<keras_argmax_int8_tflite>();
constexpr char table[] = "a,b,c,d,e,f,y\n1,2,3,4,5,6,0\n2,3,4,5,6,7,1\n3,4,5,6,7,8,2\n4,5,6,7,8,9,3\n";
constexpr auto rows = fg::read_csv<table, "y">();
constexpr auto tuned = fg::train<model, rows>();
#endif

#ifdef ARRAY_FROM_XXD
// expect: constexpr arrays of bytes
unsigned char model_tflite[] = {0x1c, 0, 0, 0, 'T', 'F', 'L', '3'};
constexpr auto model = fg::import_tflite<model_tflite>();
#endif

#ifdef FILE_IN_ROUND_BRACKETS
// expect: put the file in angle brackets
constexpr auto model = fg::import_tflite(keras_dense_int8_tflite);
#endif

#ifdef FILLING_A_CONSTANT
// expect: declare it without const
constexpr fg::network<fg::input<2>, fg::dense<1>> model;
const fg::tflite_status status = fg::import_tflite(model, keras_dense_int8_tflite);
#endif
