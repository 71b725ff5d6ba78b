set(board "${PROJECT_SOURCE_DIR}/examples/firmware/board")

add_library(foregone_host_board STATIC "${board}/host.cpp")
target_include_directories(foregone_host_board PUBLIC "${board}")
target_link_libraries(foregone_host_board PUBLIC foregone_strict)

# foregone_firmware_test(<source> ON <where>... [WITHOUT double|float|other_bits] [EMBED <file>...] [FLAGS <flag>...])
# A program that includes <board.hpp> and passes by returning 0 from main. Each <where> is a place and an
# optimisation level, and perhaps more flags after commas: m0-Os, m4f-O2,-ffixed-r9, aarch64-O2, host-O2 or
# native-O2 (the host, with -march=native). On a core the image must pass check_image too, to which WITHOUT is
# handed. With clang- before a core or aarch64, the test is run if the host's compiler is Clang, and built by it.
function(foregone_firmware_test source)
  cmake_parse_arguments(PARSE_ARGV 1 test "" WITHOUT "ON;EMBED;FLAGS")
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  cmake_path(GET source STEM name)

  foregone_select_tests()

  # This target holds the embedded files.
  set(target firmware_${name})
  add_library(${target} OBJECT "${source}")
  target_link_libraries(${target} PRIVATE foregone_host_board)
  foregone_embed(${target} ${test_EMBED})
  foregone_lint_only(${target})
  set(folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")

  set(clang_cross_tests OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    set(clang_cross_tests ${FOREGONE_CLANG_CROSS_TESTS})
  endif()

  foreach(where IN LISTS test_ON)
    string(REGEX MATCH "^(clang-)?([a-z0-9_]+)(-O.+)$" matched ${where})
    set(place ${CMAKE_MATCH_2})
    string(REPLACE "," ";" flags "${CMAKE_MATCH_3};${test_FLAGS}")
    string(REGEX REPLACE "[,=]" "_" test ${target}.${where})
    set(clang "")
    set(wanted ${FOREGONE_CROSS_TESTS})
    if(where MATCHES "^clang-")
      set(clang "${CMAKE_CXX_COMPILER}")
      set(wanted ${clang_cross_tests})
    endif()
    if(place MATCHES "host|native")
      add_executable(${test} "${source}")
      target_link_libraries(${test} PRIVATE foregone_host_board)
      target_include_directories(${test} PRIVATE "${folders}")
      target_compile_options(${test} PRIVATE ${flags} $<$<STREQUAL:${place},native>:-march=native>)
      add_dependencies(${test} ${target}_files)
      add_test(NAME ${test} COMMAND ${test})
    elseif(wanted)
      set(runner run_on_core ${place})
      if(place STREQUAL aarch64)
        set(runner run_on_aarch64)
      endif()
      list(POP_FRONT runner script)
      add_test(NAME ${test}
               COMMAND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${script}" ${runner} "${source}" ${flags}
                       -Wall -Wextra -Wpedantic -Wconversion -Wdouble-promotion -Werror
                       "-I$<JOIN:${folders},;-I>"
               COMMAND_EXPAND_LISTS)
      set_tests_properties(${test} PROPERTIES ENVIRONMENT
                           "CLANG=${clang};WITHOUT=${test_WITHOUT};FOREGONE_BOOST_DIR=${FOREGONE_BOOST_DIR}")
    endif()
  endforeach()
endfunction()

# Never built: it gives clang-tidy flags for the start-up code.
add_library(foregone_board OBJECT EXCLUDE_FROM_ALL "${board}/board.cpp")
target_link_libraries(foregone_board PRIVATE foregone_strict)
target_compile_definitions(foregone_board PRIVATE BOARD_CLOCK_HZ=25000000)
