# `run` builds this with each model. Here it only gives clang-tidy its flags.
add_library(benchmark_tflite OBJECT EXCLUDE_FROM_ALL chip.cpp)
target_link_libraries(benchmark_tflite PRIVATE foregone_strict)
target_include_directories(benchmark_tflite PRIVATE "${PROJECT_SOURCE_DIR}/examples/firmware/board")
target_compile_definitions(benchmark_tflite PRIVATE WITHOUT_MODEL)
