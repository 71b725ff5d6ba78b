foregone_firmware_test(board.cpp ON m0-O2 m3-O0 m4f-Os rv32imac-O2 WITHOUT float)
foregone_firmware_test(embedded.cpp ON m0-Os m3-O2 m4f-O2 m4f-Os WITHOUT double FLAGS -ffreestanding)
foregone_firmware_test(fast_math.cpp ON native-O3 m3-O2 m4f-O2 FLAGS -ffast-math)
foregone_firmware_test(inference.cpp ON host-O2 native-O2 m4f-O2 clang-m4f-O2)
foregone_firmware_test(kernels.cpp ON host-O2 native-O2 m4f-O2 m4f-Os m4f-Og rv32imafc-O2 aarch64-O2 clang-m4f-O2)
foregone_firmware_test(windows.cpp WITHOUT other_bits FLAGS -g ON native-O2 m4f-O2 m4f-Os rv32imafc-O2 clang-m55-O2)
foregone_firmware_test(same_bits.cpp WITHOUT double
                       ON host-O0 host-O2 host-Os native-O0 native-O2 native-Os
                          m0-O0 m0-O2 m0-Os m3-O0 m3-O2 m3-Os m4f-O0 m4f-O2 m4f-Os
                          m33-O2 m55-O3 rv32imac-Os rv32imafc-O2 aarch64-O2 m4f-O2,-fsingle-precision-constant
                          clang-m0-Os clang-m4f-O2 clang-m33-Os clang-m55-O2 clang-rv32imafc-O2 clang-aarch64-O2)
foregone_firmware_test(subnormals.cpp WITHOUT other_bits FLAGS -g ON m55-O2 m55-O3 clang-m55-O2 clang-m55-O3 clang-m55-Os)

# Every place here has a fused multiply-add, and both compilers are told to use it wherever they can.
foregone_firmware_test(training.cpp WITHOUT other_bits FLAGS -g -ffp-contract=fast
                       ON native-O2 m4f-O2 m55-O3 aarch64-O2 clang-m55-O2)
foregone_firmware_test(reserved_registers.cpp
                       ON m4f-O0,-ffixed-r9 m4f-O2,-ffixed-r9 clang-m4f-O2,-ffixed-r9
                          m4f-O2,-fpic,-msingle-pic-base,-mpic-register=r9
                          m4f-Os,-fpic,-msingle-pic-base,-mpic-register=r10,-DRESERVED=r10)
foregone_firmware_test("${PROJECT_SOURCE_DIR}/examples/firmware/recalibrate.cpp" ON m0-Os m4f-O2
                       EMBED "${FOREGONE_DATA_DIR}/thermistor.csv")

# With no ON this only gives clang-tidy its flags: the example is tested as the project that it is.
foregone_firmware_test("${PROJECT_SOURCE_DIR}/examples/firmware/iris.cpp" EMBED "${FOREGONE_DATA_DIR}/iris.csv")
if(FOREGONE_CROSS_TESTS)
  add_test(NAME firmware_checker COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_checker")
  foreach(core m0 m3 m4f)
    add_test(NAME firmware_example.${core} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_example" ${core})
  endforeach()
  foreach(program gestures words)
    add_test(NAME firmware_signals.${program} COMMAND "${PROJECT_SOURCE_DIR}/examples/signals/run" ${program})
    set_tests_properties(firmware_signals.${program} PROPERTIES ENVIRONMENT "BUILD_DIR=${CMAKE_CURRENT_BINARY_DIR}/${program}")
  endforeach()
endif()

# Those two are built by their own project. This gives clang-tidy their flags.
set(signals "${PROJECT_SOURCE_DIR}/examples/signals")
foregone_firmware_test("${signals}/gestures.cpp" EMBED "${signals}/gestures.csv")
target_sources(firmware_gestures PRIVATE "${signals}/words_recipe.cpp")

# Clang ignores the flag.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  foreach(variant fno-single-precision-constant fsingle-precision-constant)
    add_executable(firmware_${variant} single_precision.cpp)
    target_link_libraries(firmware_${variant} PRIVATE foregone_host_board)
    target_compile_options(firmware_${variant} PRIVATE -${variant})
  endforeach()
  add_test(NAME firmware_single_precision
           COMMAND bash -c [[with=$("$0") && without=$("$1") && diff <(echo "$with") <(echo "$without")]]
                   $<TARGET_FILE:firmware_fsingle-precision-constant>
                   $<TARGET_FILE:firmware_fno-single-precision-constant>)
else()
  foregone_firmware_test(single_precision.cpp) # for clang-tidy
endif()
