foregone_test(clipping)
target_compile_options(calibration_clipping PRIVATE -O1)
