foregone_test(plan)
foregone_test(grouping)
