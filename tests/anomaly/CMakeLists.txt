foregone_test(detector)
foregone_error_tests(errors)
foregone_firmware_test(on_chip.cpp ON m4f-O2 clang-m55-O2 WITHOUT double)
foregone_firmware_test(in_integers.cpp ON m0-Os WITHOUT float FLAGS -ffreestanding)
