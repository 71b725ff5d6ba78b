foregone_test(arena)
foregone_test(executor)
