file(GLOB models CONFIGURE_DEPENDS data/*.tflite ../import/recurrent/*.tflite)
foregone_fuzzer(fuzz RUNS 2000 SEEDS ${models})

foregone_test(arithmetic)
foregone_test(exports)
foregone_test(format)
foregone_test(operators)
foregone_test(pruning)
foregone_test(workflow EMBED "${FOREGONE_DATA_DIR}/keras_digits.tflite")
target_compile_definitions(tflite_workflow PRIVATE DIGITS_CSV="${FOREGONE_DATA_DIR}/digits.csv")
foregone_error_tests(errors)
file(GLOB files CONFIGURE_DEPENDS data/*.tflite data/*.csv)
foregone_embed_for_tests(${files} FOR exports format operators pruning workflow errors)

# One core for each layout of weights and each kernel, and one with Helium.
foregone_firmware_test(imported_codes.cpp ON m0-Os m3-O2 m4f-O2 m55-O2 clang-m4f-O2 WITHOUT float
                       EMBED data/keras_mobilenet_int8.tflite data/keras_mobilenet_int8.expected.csv)

# Other people's files are embedded once too.
foregone_test(third_party SHARED)
if(FOREGONE_SHARED_DIR)
  set(others mlperf_tiny/ad mlperf_tiny/kws mlperf_tiny/resnet mlperf_tiny/vww third_party/hello_world_float
             third_party/hello_world_int8 third_party/micro_speech_quantized third_party/trained_lstm)
  list(TRANSFORM others PREPEND "${FOREGONE_SHARED_DIR}/models/")
  list(TRANSFORM others REPLACE ".+" "\\0.tflite;\\0.expected.csv")
  foregone_firmware_test(mlperf_tiny.cpp ON m4f-Os WITHOUT float EMBED ${others})
  target_include_directories(tflite_third_party PRIVATE "$<TARGET_PROPERTY:firmware_mlperf_tiny,INCLUDE_DIRECTORIES>")
  add_dependencies(tflite_third_party firmware_mlperf_tiny_files)
else()
  foregone_skip_test(firmware_mlperf_tiny mlperf_tiny.cpp)
endif()

# Whole models are slow to compile, so they come with the cross tests, which one compiler runs.
foreach(target tflite_exports tflite_third_party)
  if(TARGET ${target} AND NOT FOREGONE_CROSS_TESTS)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(${target} PROPERTIES DISABLED ON)
  endif()
endforeach()
