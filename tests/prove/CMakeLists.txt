foregone_test(questions)
foregone_test(trained EMBED "${FOREGONE_DATA_DIR}/iris.csv")
foregone_test(stack)
find_package(Threads REQUIRED)
target_link_libraries(prove_stack PRIVATE Threads::Threads)
foregone_error_tests(errors)

# With -O2 and this machine's fused multiply-add, the comparisons with compile-time answers have teeth.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native FOREGONE_HAS_MARCH_NATIVE)
target_compile_options(prove_trained PRIVATE -O2 $<$<BOOL:${FOREGONE_HAS_MARCH_NATIVE}>:-march=native>)

foreach(folder relax propagate search int8)
  add_subdirectory(${folder})
endforeach()
