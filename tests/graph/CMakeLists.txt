foregone_test(arena)
foregone_test(executor)
foregone_test(compact_tuple)
