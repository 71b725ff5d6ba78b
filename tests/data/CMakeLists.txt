foregone_test(csv)
foregone_test(csv_tables)
foregone_test(datasets EMBED "${FOREGONE_DATA_DIR}/iris.csv")
foregone_error_tests(errors)

file(GLOB seeds CONFIGURE_DEPENDS seeds/*)
foregone_fuzzer(fuzz RUNS 10000 SEEDS ${seeds})
