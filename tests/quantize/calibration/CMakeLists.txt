foregone_test(clipping STUDY)
