foregone_test(questions)
foregone_test(trained EMBED "${FOREGONE_DATA_DIR}/iris.csv")
foregone_test(regions)
foregone_test(stack)
find_package(Threads REQUIRED)
target_link_libraries(prove_stack PRIVATE Threads::Threads)
foregone_error_tests(errors)

foreach(folder relax propagate search int8)
  add_subdirectory(${folder})
endforeach()

# With -O2 and this machine's fused multiply-add, the comparisons with compile-time answers have teeth.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native FOREGONE_HAS_MARCH_NATIVE)
foreach(compared prove_trained propagate_skip_connections)
  target_compile_options(${compared} PRIVATE -O2 $<$<BOOL:${FOREGONE_HAS_MARCH_NATIVE}>:-march=native>)
endforeach()
