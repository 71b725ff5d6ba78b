# The host's compiler evaluates a model on thousands of inputs once, and every target is held to the result.
add_executable(quantize_evaluated evaluated.cpp)
target_link_libraries(quantize_evaluated PRIVATE foregone_strict)
add_custom_command(OUTPUT evaluated.txt COMMAND quantize_evaluated > evaluated.txt DEPENDS quantize_evaluated)
foregone_firmware_test(int8_bits.cpp EMBED "${CMAKE_CURRENT_BINARY_DIR}/evaluated.txt" WITHOUT double
                       ON host-O0 host-Os native-O2 m0-O0 m0-O2 m0-Os m3-O0 m3-O2 m3-Os m4f-O0 m4f-O2 m4f-Os
                          m33-O2 m55-O2 aarch64-O2 clang-m23-O2 clang-m4f-O0 clang-m55-O2)
foregone_firmware_test(int8_sensor.cpp WITHOUT float FLAGS -ffreestanding ON m0-O0 m0-Os m3-O2 m4f-O2 m4f-Os)
foregone_firmware_test(int8_stack.cpp ON m0-O2 m0-Os m3-O2 m4f-O0 m4f-O2 m4f-Os m55-O2 clang-m0-O2 clang-m4f-Os)
foregone_firmware_test(int8_encoding.cpp ON m3-O2 m4f-O2,-ffixed-r9 m55-O2 clang-m4f-O2)
foregone_firmware_test(int8_gates.cpp ON host-O2 native-O2 aarch64-O2)
