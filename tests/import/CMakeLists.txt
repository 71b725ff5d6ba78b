foregone_test(plan)
foregone_test(grouping)
foregone_test(builder)
