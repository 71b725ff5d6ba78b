foregone_test(reading)
foregone_test(output)
foregone_test(onnx STUDY)
target_compile_options(host_onnx PRIVATE -O0)
add_subdirectory(c)
foregone_test(signals)
foregone_test(report EMBED awkward.csv)

add_library(host_generated OBJECT generated.cpp)
target_link_libraries(host_generated PRIVATE foregone_strict)
foregone_embed(host_generated awkward.csv)
foregone_generate(host_generated recipe.cpp OUTPUTS awkward.fgw written.hpp DEPENDS awkward.csv)

add_executable(host_uncaught uncaught.cpp)
target_link_libraries(host_uncaught PRIVATE foregone_strict)
add_test(NAME host_uncaught COMMAND sh -c "\"$0\"; echo status $?" $<TARGET_FILE:host_uncaught>)
set_tests_properties(host_uncaught PROPERTIES PASS_REGULAR_EXPRESSION "^log.csv:3:2: error: the cell is empty\nstatus 1\n$")

add_test(NAME host_excerpts COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/excerpts.cmake")
