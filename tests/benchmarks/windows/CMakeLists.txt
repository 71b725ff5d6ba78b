# `run` builds these. Here they only give clang-tidy their flags.
add_library(benchmark_windows OBJECT EXCLUDE_FROM_ALL wrist.cpp digits.cpp)
target_link_libraries(benchmark_windows PRIVATE foregone_strict)
