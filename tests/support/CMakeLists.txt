foregone_test(slicing)
foregone_test(long_lists)

add_library(support_foreign_macros OBJECT foreign_macros.cpp)
target_link_libraries(support_foreign_macros PRIVATE foregone_strict)

add_test(NAME support_literals COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_literals" "${CMAKE_CXX_COMPILER}"
                                       "${PROJECT_SOURCE_DIR}/include")
foregone_test(options)
foregone_test(problems)
foregone_test(bytes)
