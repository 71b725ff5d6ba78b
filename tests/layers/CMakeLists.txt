foregone_test(conformance)
foregone_test(add)
foregone_test(concatenate)
foregone_test(max_pool)
