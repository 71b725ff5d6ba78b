# `run` builds this for each shape. Here it only gives clang-tidy its flags.
add_library(benchmark_steps OBJECT EXCLUDE_FROM_ALL chip.cpp)
target_link_libraries(benchmark_steps PRIVATE foregone_host_board)
target_compile_definitions(benchmark_steps PRIVATE SHAPE=gru_8)
