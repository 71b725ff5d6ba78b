foregone_test(resolution)
foregone_test(dead_output STUDY)
