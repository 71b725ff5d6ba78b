file(GLOB models CONFIGURE_DEPENDS data/*.onnx graphs/*.onnx ../import/recurrent/*.onnx)
foregone_fuzzer(fuzz RUNS 3000 SEEDS ${models})

foregone_test(exports)
foregone_test(format)
foregone_test(labels)
foregone_test(operators)
foregone_test(workflow EMBED "${FOREGONE_DATA_DIR}/iris.csv")
foregone_error_tests(errors)
file(GLOB files CONFIGURE_DEPENDS data/*.onnx data/*.data data/*.csv)
foregone_embed_for_tests(${files} FOR exports format labels workflow errors)

# The files of graphs/ are read at run time, and a few of them by the compiler too.
set(compiled actor_critic_dyn convnext_ts11 lenet lenet_qdq mobilenet_v3_qu8 scaled_image_dyn sk_logistic weight_norm_dyn)
list(TRANSFORM compiled REPLACE ".+" "graphs/\\0.onnx")
foregone_test(layers EMBED ${compiled})
foregone_test(channels_first EMBED graphs/cnn_ts17.onnx)
foregone_test(graphs)
foreach(target onnx_layers onnx_graphs)
  target_compile_definitions(${target} PRIVATE GRAPHS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/graphs/")
endforeach()

set(omlt gemm_transB gemm_not_transB keras_linear_131_relu keras_linear_131_sigmoid)
list(TRANSFORM omlt REPLACE ".+" "${FOREGONE_SHARED_DIR}/models/omlt/\\0.onnx")
foregone_test(third_party SHARED EMBED ${omlt} "${FOREGONE_SHARED_DIR}/models/third_party/go1_policy.onnx"
              "${FOREGONE_SHARED_DIR}/acasxu/acasxu_1_1.onnx")

add_executable(onnx_write_shape write_shape.cpp)
target_link_libraries(onnx_write_shape PRIVATE foregone_strict)
add_custom_command(OUTPUT anomaly.onnx DEPENDS onnx_write_shape
                   COMMAND onnx_write_shape anomaly.onnx 640 128 128 128 128 8 128 128 128 128 640)
foregone_test(large EMBED "${CMAKE_CURRENT_BINARY_DIR}/anomaly.onnx")
