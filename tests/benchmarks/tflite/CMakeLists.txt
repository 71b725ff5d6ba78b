# `run` builds these with each model. Here a small one gives clang-tidy something to check.
add_library(benchmark_tflite OBJECT chip.cpp)
target_link_libraries(benchmark_tflite PRIVATE foregone_strict)
target_include_directories(benchmark_tflite PRIVATE "${PROJECT_SOURCE_DIR}/examples/firmware/board"
                           "${CMAKE_CURRENT_BINARY_DIR}/foregone_embedded")
foregone_embed(benchmark_tflite ../../tflite/data/keras_dense_int8.tflite)
foregone_lint_only(benchmark_tflite)
target_sources(benchmark_tflite PRIVATE host.cpp)
file(CONFIGURE OUTPUT foregone_embedded/model.hpp CONTENT "#include <keras_dense_int8_tflite.hpp>\ninline constexpr auto& model = keras_dense_int8_tflite;\n")
file(CONFIGURE OUTPUT foregone_embedded/expected.hpp CONTENT "inline constexpr char expected[] = \"\";\n")
