foregone_test(optimisers)
