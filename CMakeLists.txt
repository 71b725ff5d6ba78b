cmake_minimum_required(VERSION 3.21)

file(STRINGS include/foregone/version.hpp version REGEX "^#define FOREGONE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(foregone VERSION ${version} LANGUAGES CXX
        DESCRIPTION "Neural networks that the compiler trains and checks")

include(cmake/foregone_hana.cmake)
include(cmake/foregone_embed.cmake)
include(cmake/foregone_generate.cmake)
include(cmake/foregone_c.cmake)

add_library(foregone INTERFACE)
add_library(foregone::foregone ALIAS foregone)
target_compile_features(foregone INTERFACE cxx_std_20)
target_include_directories(foregone INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
foregone_use_hana(foregone)

# At -O0, GCC emits every constant, the training data too. In sections of their own, the linker can drop them.
# A chip's project must ask for that itself: a linker script without KEEP would lose its vector table.
target_compile_options(foregone INTERFACE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fdata-sections>")
target_link_options(foregone INTERFACE "$<$<AND:$<PLATFORM_ID:Linux>,$<CXX_COMPILER_ID:GNU>>:LINKER:--gc-sections>")

option(FOREGONE_INSTALL "Install foregone's headers and package files" ${PROJECT_IS_TOP_LEVEL})
if(FOREGONE_INSTALL)
  include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  option(FOREGONE_TESTS "Build the tests and examples" ON)
  option(FOREGONE_EXAMPLES "Build the examples even without the tests" OFF)
  if(FOREGONE_TESTS)
    enable_testing()
    include(tests/harness.cmake)
    add_subdirectory(tests)
  endif()
  if(FOREGONE_TESTS OR FOREGONE_EXAMPLES)
    add_subdirectory(examples)
  endif()
endif()
