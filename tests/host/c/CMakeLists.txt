find_program(FOREGONE_SECOND_C_COMPILER NAMES clang-19 clang gcc)

foregone_test(layers STUDY)
foregone_test(kinds STUDY)
foregone_test(imports STUDY
              EMBED ../../tflite/data/cells_int8.tflite ../../tflite/data/joins_int8.tflite ../../tflite/data/windows_int8.tflite
                    ../../tflite/data/layout_int8.tflite ../../onnx/graphs/cnn_qs8.onnx ../../onnx/graphs/functions_dyn.onnx
                    ../../import/recurrent/lstm_with_state.onnx)
foregone_test(text STUDY)
foreach(target c_layers c_kinds c_imports c_text)
  target_compile_definitions(${target} PRIVATE SECOND_C_COMPILER="${FOREGONE_SECOND_C_COMPILER}"
                                               ON_AVR="'${CMAKE_CURRENT_SOURCE_DIR}/on_avr'")
  target_compile_options(${target} PRIVATE -O0) # Their time goes into compiling.
endforeach()
foregone_error_tests(errors)
