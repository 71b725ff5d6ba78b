foregone_test(plan)
