foregone_test(suite)
foregone_error_tests(errors)
foregone_firmware_test(fused.cpp FLAGS -ffp-contract=fast ON native-O2 m4f-O2)
