# Two bare-metal programs that listen to a sensor, on the board of ../firmware:
#   cmake -B build --toolchain ../firmware/board/toolchain.cmake -DCORE=m4f
#   cmake --build build --target gestures words
cmake_minimum_required(VERSION 3.21)
project(signal_firmware LANGUAGES CXX)

set(FOREGONE_SOURCE "${PROJECT_SOURCE_DIR}/../.." CACHE PATH "The folder that holds foregone's CMakeLists.txt")
add_subdirectory("${FOREGONE_SOURCE}" foregone)

set(board "${FOREGONE_SOURCE}/examples/firmware/board")
add_library(board OBJECT "${board}/board.cpp")
target_include_directories(board PUBLIC "${board}")
target_compile_options(board PUBLIC -O2 -Wall -Wextra -Wdouble-promotion)
target_link_libraries(board PUBLIC foregone::foregone)

add_executable(gestures gestures.cpp)
target_link_libraries(gestures PRIVATE board)
foregone_embed(gestures gestures.csv)

set(sounds "${PROJECT_BINARY_DIR}/sounds")
if(NOT EXISTS "${sounds}/heard/stop.wav")
  execute_process(COMMAND "${PROJECT_SOURCE_DIR}/speak" "${sounds}" COMMAND_ERROR_IS_FATAL ANY)
endif()
add_executable(words words.cpp)
target_link_libraries(words PRIVATE board)
foregone_embed(words "${sounds}/heard/yes.wav" "${sounds}/heard/no.wav" "${sounds}/heard/go.wav" "${sounds}/heard/stop.wav")
foregone_generate(words words_recipe.cpp OUTPUTS words.fgw DEPENDS "${sounds}/words")
