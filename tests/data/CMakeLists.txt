foregone_test(csv)
foregone_test(csv_tables)
foregone_test(datasets EMBED "${FOREGONE_DATA_DIR}/iris.csv")
foregone_error_tests(errors)

# cmake --build . --target data_fuzz && tests/data/data_fuzz -max_total_time=120, with Clang
add_executable(data_fuzz EXCLUDE_FROM_ALL fuzz.cpp)
target_link_libraries(data_fuzz PRIVATE foregone_strict)
target_compile_definitions(data_fuzz PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(data_fuzz PRIVATE -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(data_fuzz PRIVATE -fsanitize=fuzzer,address,undefined)
