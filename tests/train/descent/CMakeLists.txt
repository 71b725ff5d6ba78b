foregone_test(skip_connections)
foregone_test(fine_tuning EMBED "${FOREGONE_DATA_DIR}/digits.csv")
target_compile_options(descent_fine_tuning PRIVATE -O1)
