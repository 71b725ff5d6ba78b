// The chip, and the evaluator of the chip's compiler, give TFLite Micro's codes.

#include "recorded.hpp"

#include <foregone/io/tflite.hpp>

#include <board.hpp>

#include <keras_mobilenet_int8_expected_csv.hpp>
#include <keras_mobilenet_int8_tflite.hpp>

namespace fg = foregone;

constexpr auto model = fg::import_tflite<keras_mobilenet_int8_tflite>();
constexpr auto core = model.core;
constexpr auto row = first_row(model, keras_mobilenet_int8_expected_csv);
constexpr auto x = row.x;
static_assert(fg::predict<core, x>() == row.y);

int main() { return gives_recorded_codes(model, keras_mobilenet_int8_expected_csv) ? 0 : 1; }
