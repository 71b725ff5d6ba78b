foregone_test(dense)

add_test(NAME kernels_flags
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_flags" "${CMAKE_CXX_COMPILER}" ${CMAKE_CXX_COMPILER_ID}
                 "-I$<JOIN:$<TARGET_PROPERTY:kernels_dense,INCLUDE_DIRECTORIES>,;-I>"
         COMMAND_EXPAND_LISTS)
