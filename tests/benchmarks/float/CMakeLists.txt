# `run` builds these for each shape. Here they only give clang-tidy its flags.
find_package(Eigen3 REQUIRED NO_MODULE)
add_library(benchmark_float OBJECT EXCLUDE_FROM_ALL chip.cpp convolution.cpp footprint.cpp host.cpp training.cpp)
target_link_libraries(benchmark_float PRIVATE foregone_strict Eigen3::Eigen)
target_include_directories(benchmark_float PRIVATE "${PROJECT_SOURCE_DIR}/examples/firmware/board")
target_compile_definitions(benchmark_float PRIVATE SHAPE=iris)
set_source_files_properties(convolution.cpp PROPERTIES COMPILE_OPTIONS "-USHAPE;-DSHAPE=tcn")
target_compile_options(benchmark_float PRIVATE -O2) # so that it sees the SIMD kernels
