// A convolutional network that Keras trained on E. Alpaydin's handwritten digits, from its int8 .tflite file
// to a Cortex-M, with no interpreter.

#include <foregone/io/tflite.hpp>

#include <board.hpp>

#include <keras_digits_tflite.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace fg = foregone;

// The file gives the type: a convolution, a separable one, a pool and a dense layer.
constexpr auto model = fg::import_tflite<keras_digits_tflite>();

// The image is written straight into the model's working memory, which is all that it needs.
using workspace = std::remove_const_t<decltype(model)>::workspace;
static_assert(sizeof(workspace) <= 1536 && model.weight_bytes < 4096, "bytes of RAM and of flash");

// A four that it was not trained on.
// clang-format off
constexpr fg::vector<float, 64> four{
     0,  0,  0, 12, 12,  0,  0,  0,
     0,  0,  5, 16,  4,  0,  0,  0,
     0,  1, 14, 11,  0,  0,  0,  0,
     0,  6, 16,  3,  2,  0,  0,  0,
     0, 13, 12,  8, 12,  0,  0,  0,
     0, 15, 16, 15, 16, 13,  4,  0,
     0,  4,  9, 14, 16,  7,  0,  0,
     0,  0,  0, 11, 13,  0,  0,  0};
// clang-format on

// The compiler gets the very integers that TensorFlow Lite Micro gave for it.
constexpr auto image = model.encode(four);
constexpr auto foreseen = model.core(image);
static_assert(foreseen ==
              fg::vector<std::int8_t, 10>{-128, -128, -128, -128, 74, -128, -74, -128, -128, -128});

int main() {
    // Pixels that come through a volatile, as a sensor's would, make the chip do the work.
    const volatile auto* const sensor = image.data();
    static workspace room;
    for (std::size_t i = 0; i < image.size(); ++i) room.inputs()[i] = sensor[i];

    fg::vector<std::int8_t, 10> scores;
    model.core(room, scores);
    board::print("read a ", fg::argmax(scores), " with ", model.weight_bytes, " bytes of model and ",
                 sizeof room, " of RAM");
    return scores == foreseen ? 0 : 1;
}
