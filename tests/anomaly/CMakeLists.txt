foregone_test(detector)
foregone_error_tests(errors)
foregone_firmware_test(detector_bits.cpp ON m4f-O2 clang-m55-O2 WITHOUT double)
foregone_firmware_test(integer_detector.cpp ON m0-Os WITHOUT float FLAGS -ffreestanding)
