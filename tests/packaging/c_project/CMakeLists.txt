# Two models for main.c, as compiled libraries or as C source.
cmake_minimum_required(VERSION 3.21)
project(c_project LANGUAGES ${LANGUAGE})
find_package(foregone REQUIRED)

if(LANGUAGE STREQUAL "CXX")
  foregone_c_library(iris iris.hpp EMBED iris.csv ARDUINO libraries)
  foregone_c_library(motion motion.hpp READINGS int16_t)
else()
  foregone_c_source(iris iris.hpp EMBED iris.csv ARDUINO libraries)
  foregone_c_source(motion motion.hpp READINGS int16_t)
  add_executable(app.elf main.c)
  target_link_libraries(app.elf PRIVATE iris motion)
endif()
