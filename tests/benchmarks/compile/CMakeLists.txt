# `run` compiles these itself. The target gives clang-tidy their flags.
add_library(benchmark_compile OBJECT EXCLUDE_FROM_ALL ../compile_xor.cpp iris.cpp digits.cpp)
target_link_libraries(benchmark_compile PRIVATE foregone_strict)
target_compile_definitions(benchmark_compile PRIVATE EPOCHS=0) # or clang-tidy would train for half a minute
foregone_embed(benchmark_compile "${FOREGONE_DATA_DIR}/iris.csv" "${FOREGONE_DATA_DIR}/digits.csv")
get_target_property(files benchmark_compile SOURCES)
list(FILTER files INCLUDE REGEX "\\.hpp$")
add_custom_target(benchmark_compile_files ALL DEPENDS ${files})
