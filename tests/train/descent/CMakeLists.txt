foregone_test(skip_connections)
foregone_test(fine_tuning STUDY EMBED "${FOREGONE_DATA_DIR}/digits.csv")
