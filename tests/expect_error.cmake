# Compiles SOURCE with CASE defined. It must give exactly one error, in under 25 lines, and the first lines
# must match each "// expect: <regular expression>" that follows "#ifdef CASE".
#
# For Clang, PRECOMPILED names a file for what comes before the first case. A call with no CASE makes it. Clang
# takes it for the first bytes of SOURCE, as it does for an editor, and its messages only name SOURCE once more.
cmake_minimum_required(VERSION 3.21)
list(TRANSFORM INCLUDES PREPEND -I)
list(TRANSFORM INCLUDES REPLACE "^-I(.*/foregone_hana)$" "-isystem\\1")
set(ENV{LC_ALL} C)
file(READ "${SOURCE}" source)
set(compile "${COMPILER}" -std=c++20 ${INCLUDES})

if(PRECOMPILED)
  string(REGEX REPLACE "#ifdef [A-Z0-9_]+\n.*" "" preamble "${source}")
  if(NOT CASE)
    cmake_path(GET SOURCE PARENT_PATH folder)
    file(WRITE "${PRECOMPILED}.hpp" "#line 1 \"${SOURCE}\"\n${preamble}")
    execute_process(COMMAND ${compile} "-iquote${folder}" -w -c -fpch-instantiate-templates "${PRECOMPILED}.hpp" -o "${PRECOMPILED}"
                    COMMAND_ERROR_IS_FATAL ANY)
    return()
  endif()
  string(LENGTH "${preamble}" bytes)
  list(APPEND compile -include-pch "${PRECOMPILED}" -Xclang -preamble-bytes=${bytes},1)
endif()

execute_process(COMMAND ${compile} -fsyntax-only -D${CASE} "${SOURCE}" ERROR_VARIABLE output)
if(PRECOMPILED)
  set(from "In file included from ${SOURCE}:")
  string(REPLACE "${from}1:\n${from}" "${from}" output "${output}")
endif()
message("${output}")

# Newer GCCs announce the error inside a consteval function with one of their own.
string(REGEX REPLACE "error: (call to consteval.*error: )" "\\1" output "${output}")
string(REGEX MATCHALL "error: " errors "${output}")
list(LENGTH errors error_count)
string(REGEX MATCHALL "\n" lines "${output}")
list(LENGTH lines line_count)
if(NOT error_count EQUAL 1 OR line_count GREATER_EQUAL 25)
  message(FATAL_ERROR "wanted one error in under 25 lines, got ${error_count} in ${line_count}")
endif()

# Both compilers have named the facts by the end of the error's own line, or in the note after its source.
string(REGEX MATCH "^.*error: [^\n]*\n?[^\n]*\n?[^\n]*\n?[^\n]*\n?[^\n]*" first_lines "${output}")
if(NOT source MATCHES "#ifdef ${CASE}\n(( *// expect: [^\n]*\n)+)")
  message(FATAL_ERROR "${CASE} states no expected message")
endif()
set(expectations "${CMAKE_MATCH_1}")
while(expectations MATCHES "^ *// expect: ([^\n]*)\n(.*)$")
  set(pattern "${CMAKE_MATCH_1}")
  set(expectations "${CMAKE_MATCH_2}")
  if(NOT first_lines MATCHES "${pattern}")
    message(FATAL_ERROR "the first lines do not match: ${pattern}")
  endif()
endwhile()
