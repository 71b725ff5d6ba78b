foregone_test(activations)
foregone_test(network)
foregone_error_tests(errors)
foregone_test(trace)
foregone_test(named)
foregone_test(stack)
foregone_test(predict)

add_test(NAME model_copy COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_copy" "${CMAKE_CXX_COMPILER}"
                                 "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_BINARY_DIR}/foregone_hana")
add_library(model_copy_object OBJECT copy.cpp)
target_link_libraries(model_copy_object PRIVATE foregone_strict)
