foregone_test(dense)

add_test(NAME kernels_flags
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_flags" "${CMAKE_CXX_COMPILER}" ${CMAKE_CXX_COMPILER_ID}
                 "-I$<JOIN:$<TARGET_PROPERTY:kernels_dense,INCLUDE_DIRECTORIES>,;-I>"
         COMMAND_EXPAND_LISTS)

# Each build draws other shapes.
foregone_firmware_test(int8_kernels.cpp WITHOUT other_bits
                       ON native-O2,-DSEED=1 host-O2,-DSEED=2,-DSHAPES=4 m0_large-O2,-DSEED=3 m3-Os,-DSEED=4 m4f-O2,-DSEED=5
                          m4f-Os,-DSEED=6,-ffixed-r9 m4f-Og,-DSEED=12,-DSHAPES=2 m55-O2,-DSEED=7 rv32imac-O2,-DSEED=8
                          aarch64-O2,-DSEED=9 clang-m4f-O2,-DSEED=10 clang-m55-O2,-DSEED=11)
