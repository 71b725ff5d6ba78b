set(FOREGONE_SHARED_DIR "" CACHE PATH "A folder of third-party test files (nist/, acasxu/, models/, data/)")
option(FOREGONE_SANITIZE "Run the tests under AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FOREGONE_CROSS_TESTS "Run the tests that do not depend on the host compiler: firmware, packaging" ON)
option(FOREGONE_CLANG_CROSS_TESTS "If the compiler is Clang, build firmware with it too" ${FOREGONE_CROSS_TESTS})
option(FOREGONE_BENCHMARKS "Build the benchmarks; they need Eigen and FANN" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(FOREGONE_DATA_DIR "${PROJECT_SOURCE_DIR}/examples/data")

add_library(foregone_strict INTERFACE)
target_link_libraries(foregone_strict INTERFACE foregone::foregone)
target_compile_options(foregone_strict INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wdouble-promotion -Werror)
if(FOREGONE_SANITIZE)
  target_compile_options(foregone_strict INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(foregone_strict INTERFACE -fsanitize=address,undefined)
endif()

find_package(Catch2 REQUIRED)
add_library(foregone_test_main STATIC "${CMAKE_CURRENT_LIST_DIR}/main.cpp")
target_include_directories(foregone_test_main PUBLIC "${CMAKE_CURRENT_LIST_DIR}")
target_compile_features(foregone_test_main PUBLIC cxx_std_20)
target_link_libraries(foregone_test_main PUBLIC Catch2::Catch2)

# foregone_test(<name> [SHARED] [EMBED <file>...])
# Builds <name>.cpp as the Catch2 program <area>_<name>. With SHARED it needs FOREGONE_SHARED_DIR, which it
# gets as a macro too, and is reported as skipped without.
function(foregone_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test SHARED "" EMBED)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  set(target ${area}_${name})
  if(test_SHARED AND NOT FOREGONE_SHARED_DIR)
    add_test(NAME ${target} COMMAND "${CMAKE_COMMAND}" -E echo "needs FOREGONE_SHARED_DIR")
    set_tests_properties(${target} PROPERTIES SKIP_REGULAR_EXPRESSION "needs")
    return()
  endif()
  add_executable(${target} ${name}.cpp)
  target_link_libraries(${target} PRIVATE foregone_strict foregone_test_main)
  if(test_SHARED)
    target_compile_definitions(${target} PRIVATE FOREGONE_SHARED_DIR="${FOREGONE_SHARED_DIR}")
  endif()
  foregone_embed(${target} ${test_EMBED})
  add_test(NAME ${target} COMMAND ${target})
endfunction()

# foregone_error_tests(<name> [EMBED <file>...])
# <name>.cpp compiles as it stands. Each "#ifdef CASE" in it switches one mistake on, and is a test:
# see expect_error.cmake.
function(foregone_error_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" EMBED)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  set(target ${area}_${name})
  add_library(${target} OBJECT ${name}.cpp)
  target_link_libraries(${target} PRIVATE foregone_strict)
  foregone_embed(${target} ${test_EMBED})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.cpp)
  file(STRINGS ${name}.cpp cases REGEX "^#ifdef [A-Z0-9_]+$")
  list(TRANSFORM cases REPLACE "#ifdef " "")
  foreach(case IN LISTS cases)
    add_test(NAME ${target}.${case}
             COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" -DCASE=${case}
                     "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp"
                     "-DINCLUDES=$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>"
                     -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_error.cmake")
  endforeach()
endfunction()

# foregone_fuzzer(<name> RUNS <count> SEEDS <file>...)
# <name>.cpp is a libFuzzer target. Clang under the sanitizers runs it as a test, from these files and a fixed
# random seed. Any other build only compiles it.
function(foregone_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzz "" RUNS SEEDS)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  set(target ${area}_${name})
  if(FOREGONE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_executable(${target} ${name}.cpp)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    # Comparisons and the stack's depth would steer it by addresses, which differ from run to run.
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp,stack-depth)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    list(JOIN fuzz_SEEDS , seeds)
    add_test(NAME ${target} COMMAND ${target} -seed=1 -runs=${fuzz_RUNS} -max_len=4096 -print_funcs=0
                                    "-seed_inputs=${seeds}")
  else()
    add_library(${target} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(${target} PRIVATE foregone_strict)
endfunction()
