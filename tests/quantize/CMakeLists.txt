foregone_test(quantize)
foregone_test(integer_only)
foregone_test(predict)
foregone_test(accuracy STUDY EMBED "${FOREGONE_DATA_DIR}/iris.csv" "${FOREGONE_DATA_DIR}/digits.csv")
foregone_error_tests(errors)

foreach(folder planning calibration conversion int8)
  add_subdirectory(${folder})
endforeach()
