foregone_test(resolution)
foregone_test(dead_output)
target_compile_options(setup_dead_output PRIVATE -O1)
