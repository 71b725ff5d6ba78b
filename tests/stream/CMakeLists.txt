foregone_test(stream)
foregone_test(frames)
foregone_error_tests(errors)
foregone_firmware_test(interrupt.cpp ON m0-Os m4f-O2 m55-O2)
