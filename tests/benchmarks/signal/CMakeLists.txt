# `run` builds this for the cores. Here it only gives clang-tidy its flags.
add_library(benchmark_signal OBJECT EXCLUDE_FROM_ALL chip.cpp)
target_link_libraries(benchmark_signal PRIVATE foregone_strict)
target_include_directories(benchmark_signal PRIVATE "${PROJECT_SOURCE_DIR}/examples/firmware/board")
target_compile_definitions(benchmark_signal PRIVATE WORK=mfcc)
