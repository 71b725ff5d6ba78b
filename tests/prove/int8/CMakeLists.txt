foregone_test(proofs)
foregone_test(graph_proofs)
foregone_test(layerwise STUDY)

set(files joins windows keras_residual)
list(TRANSFORM files REPLACE ".+" "${PROJECT_SOURCE_DIR}/tests/tflite/data/\\0_int8.tflite")
foregone_test(imported STUDY EMBED ${files})
