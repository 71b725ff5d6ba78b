# A user's project. It asks for older policies than foregone's, and sets no language standard.
cmake_minimum_required(VERSION 3.16)
project(consumer CXX)
enable_testing()

if(ROUTE STREQUAL "add_subdirectory")
  add_subdirectory("${FROM}" foregone)
elseif(ROUTE STREQUAL "fetch_content")
  include(FetchContent)
  FetchContent_Declare(foregone GIT_REPOSITORY "file://${FROM}" GIT_TAG main)
  FetchContent_MakeAvailable(foregone)
else()
  find_package(foregone $ENV{VERSION} EXACT REQUIRED)
  find_package(foregone REQUIRED) # as a second part of the project might
endif()

add_executable(app main.cpp model.cpp setosa.cpp)
target_link_libraries(app PRIVATE foregone::foregone)
foregone_embed(app data/iris.csv)
foregone_generate(app recipe.cpp OUTPUTS drawn.fgw)

# These are built only on request.
foregone_c_library(linked data/dense.tflite)
foregone_c_source(written data/dense.tflite)
file(CONFIGURE OUTPUT from_c.cpp CONTENT "#include <linked.h>\nint main() { return linked_self_test(); }\n" @ONLY)
add_executable(from_c "${CMAKE_CURRENT_BINARY_DIR}/from_c.cpp")
target_link_libraries(from_c PRIVATE linked)
set_target_properties(linked written from_c PROPERTIES EXCLUDE_FROM_ALL ON)

if(CMAKE_CROSSCOMPILING)
  target_sources(app PRIVATE board/board.cpp)
endif()
