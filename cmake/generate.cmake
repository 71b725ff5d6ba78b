# cmake [-D<variable>=<value>]... -P generate.cmake <recipe.cpp> OUTPUTS <file>... [DEPENDS <file or folder>...]
#
# 1. Preprocess the recipe. That text stands for the code of every header that it includes.
# 2. If the recipe or that text is new, compile it for this machine.
# 3. If those, the data or the outputs are not those of the last good run, run it in the outputs' folder.
# 4. Embed each output that is not source code.
#
# Dates play no part, so run this in every build. The variables:
#   FOREGONE_HOST_CXX, FOREGONE_HOST_FLAGS   the compiler, and more flags for it
#   LIBRARY_INCLUDES, TARGET_INCLUDES        folders that are searched before and after the compiler's own
#   EMBEDDED_INCLUDES                        folders of embedded files, which are left out of TARGET_INCLUDES
#   EMBED_IN                                 the folder for the headers of step 4, if not that of the outputs
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/foregone_generate.cmake")

# A line for each file, with the hash of its content. A folder stands for all that is in it.
function(describe result)
  set(lines "")
  foreach(path IN LISTS ARGN)
    set(hash "missing")
    if(IS_DIRECTORY "${path}")
      string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${path}")
      file(GLOB_RECURSE inside FOLLOW_SYMLINKS "${pattern}/*")
      describe(hash ${inside})
    elseif(EXISTS "${path}")
      file(SHA1 "${path}" hash) # the fastest of CMake's, and data may be gigabytes
    endif()
    string(APPEND lines "${hash} ${path}\n")
  endforeach()
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

function(read_record file result)
  set(text "")
  if(EXISTS "${file}")
    file(READ "${file}" text)
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(stop)
  file(REMOVE ${outputs})
  message(FATAL_ERROR ${ARGN})
endfunction()

set(arguments "")
set(script_at ${CMAKE_ARGC})
foreach(index RANGE ${CMAKE_ARGC})
  if(index GREATER script_at AND index LESS CMAKE_ARGC)
    list(APPEND arguments "${CMAKE_ARGV${index}}")
  elseif(CMAKE_ARGV${index} STREQUAL "-P")
    math(EXPR script_at "${index} + 1")
  endif()
endforeach()
foregone_parse_recipe("${CMAKE_CURRENT_BINARY_DIR}" ${arguments})
foreach(file IN LISTS recipe depends)
  if(NOT EXISTS "${file}")
    stop("There is no file at\n  ${file}")
  endif()
endforeach()

if(NOT DEFINED EMBED_IN)
  set(EMBED_IN "${folder}")
endif()
if(NOT DEFINED LIBRARY_INCLUDES)
  set(headers ../include)
  include("${CMAKE_CURRENT_LIST_DIR}/foregone_installed_headers.cmake" OPTIONAL)
  cmake_path(ABSOLUTE_PATH headers BASE_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}" NORMALIZE OUTPUT_VARIABLE LIBRARY_INCLUDES)
endif()
if(NOT FOREGONE_HOST_CXX)
  find_program(FOREGONE_HOST_CXX_FOUND NAMES c++ g++ clang++)
  if(NOT FOREGONE_HOST_CXX_FOUND)
    stop("A recipe needs a C++ compiler for this machine. Install one, or name it in FOREGONE_HOST_CXX.")
  endif()
  set(FOREGONE_HOST_CXX "${FOREGONE_HOST_CXX_FOUND}")
endif()

# The library keeps its own products unfused. The flag does the same for a recipe's arithmetic.
separate_arguments(flags NATIVE_COMMAND "${FOREGONE_HOST_FLAGS}")
set(compiler ${FOREGONE_HOST_CXX} -std=c++20 -O2 -ffp-contract=off ${flags})
list(TRANSFORM LIBRARY_INCLUDES PREPEND -I)
list(FILTER TARGET_INCLUDES EXCLUDE REGEX "^$|/foregone_embedded/")
list(APPEND TARGET_INCLUDES ${EMBEDDED_INCLUDES})
list(TRANSFORM TARGET_INCLUDES PREPEND -idirafter)

cmake_path(GET recipe FILENAME recipe_name)
list(GET outputs 0 first_output)
cmake_path(GET first_output FILENAME first_output)
set(work "${EMBED_IN}/${first_output}.recipe")
set(program "${work}/recipe")
if(CMAKE_HOST_WIN32)
  string(APPEND program .exe)
endif()
file(MAKE_DIRECTORY "${folder}" "${work}")

function(compile)
  execute_process(COMMAND ${compiler} ${LIBRARY_INCLUDES} ${TARGET_INCLUDES} "${recipe}" ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    stop("${recipe_name} was not compiled (${status}) by FOREGONE_HOST_CXX, which is\n  ${FOREGONE_HOST_CXX}")
  endif()
endfunction()

# 1. The time of day is no change.
compile(-E -w -D__DATE__=0 -D__TIME__=0 -D__TIMESTAMP__=0 -o "${work}/recipe.ii")
describe(source "${recipe}" "${work}/recipe.ii")
string(APPEND source "${compiler}\n")

# 2. A record is deleted before its step and written after it, so a step that is cut off is done again.
read_record("${work}/compiled" compiled)
if(NOT compiled STREQUAL source OR NOT EXISTS "${program}")
  message(STATUS "Compiling ${recipe_name} for this machine")
  file(REMOVE "${work}/compiled")
  compile(-o "${program}")
  file(WRITE "${work}/compiled" "${source}")
endif()

# 3.
describe(data ${depends})
describe(made ${outputs})
read_record("${work}/ran" ran)
if(NOT ran STREQUAL "${source}${data}${made}")
  message(STATUS "Running ${recipe_name}")
  file(REMOVE "${work}/ran" ${outputs})
  execute_process(COMMAND "${program}" ${depends} WORKING_DIRECTORY "${folder}" RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    stop("${recipe_name} failed (${status}), so its outputs are removed.")
  endif()
  foreach(output IN LISTS outputs)
    if(NOT EXISTS "${output}")
      stop("${recipe_name} did not write this one of its OUTPUTS:\n  ${output}")
    endif()
  endforeach()
  describe(made ${outputs})
  file(WRITE "${work}/ran" "${source}${data}${made}")
endif()

# 4.
foreach(output IN LISTS embedded_outputs)
  execute_process(COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_LIST_DIR}/embed.cmake" "${output}" "${EMBED_IN}"
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
