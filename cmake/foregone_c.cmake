include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/foregone_generate.cmake")

# foregone_c_library(<name> <model> [EMBED <file>...] [VARIABLE <constant>] [READINGS <type>] [ARDUINO <folder>])
# foregone_c_source(<name> <model> ...)
#
# Each makes the static library <name>, with the header <name>.h: the first from C++ and the second from C99. The
# model is a .tflite or .onnx file, or a header that defines the constant `model`. A recipe writes both files.
function(foregone_c_library name model)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "foregone_c_library compiles C++20. Add CXX to the project's languages, or use foregone_c_source.")
  endif()
  foregone_add_c_target(${name} "${model}" cpp ${ARGN})
  target_link_libraries(${name} PRIVATE foregone::foregone)

  # The objects then refer to nothing of C++'s run time, and hold machine code that any linker can read.
  target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti -fno-unwind-tables -fno-lto -ffunction-sections
                                         -fdata-sections "$<$<CONFIG:>:-O2>")
endfunction()

function(foregone_c_source name model)
  foregone_add_c_target(${name} "${model}" c ${ARGN})
endfunction()

function(foregone_add_c_target name model language)
  cmake_parse_arguments(given "" "VARIABLE;READINGS;ARDUINO" EMBED ${ARGN})
  if(NOT name MATCHES "^[A-Za-z][A-Za-z0-9_]*$" OR given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "foregone_c_library and foregone_c_source take: <C identifier> <model> [EMBED <file>...] "
                        "[VARIABLE <constant>] [READINGS <type>] [ARDUINO <folder>]")
  endif()
  if(NOT given_VARIABLE)
    set(given_VARIABLE model)
  endif()
  set(work "${CMAKE_CURRENT_BINARY_DIR}/foregone_c/${name}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}_c")

  # Both the recipe and the library include the embedded files.
  add_library(${name}_files INTERFACE)
  foreach(file IN LISTS given_EMBED)
    foregone_embed(${name}_files "${file}")
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE OUTPUT_VARIABLE built)
    get_property(maker GLOBAL PROPERTY "FOREGONE_MAKER_OF_${built}")
    if(maker)
      foregone_embedded_name("${file}" embedded)
      add_dependencies(${name}_files.${embedded} ${maker})
    endif()
  endforeach()
  cmake_path(ABSOLUTE_PATH model NORMALIZE)
  if(model MATCHES "\\.(tflite|onnx)$")
    foregone_import_header(${name}_files "${model}" ${CMAKE_MATCH_1} ${given_VARIABLE} "${work}/model.hpp")
    set(model "${work}/model.hpp")
  endif()

  set(call "write_c<${given_READINGS}>(${given_VARIABLE}, \"${name}\")")
  if(language STREQUAL "cpp")
    set(call "write_c_library<${given_READINGS}>(${given_VARIABLE}, \"${name}\", \"${model}\", \"${given_VARIABLE}\")")
  endif()
  file(CONFIGURE OUTPUT "${work}/${name}.cpp" @ONLY CONTENT [[
#include "@model@"

#include <foregone/host/c.hpp>

int main() { foregone::host::@call@; }
]])

  set(FOREGONE_HOST_FLAGS "-O0 ${FOREGONE_HOST_FLAGS}") # It runs for less time than optimising it would take.
  add_library(${name} STATIC)
  foregone_generate(${name} "${work}/${name}.cpp" OUTPUTS "${folder}/${name}.h" "${folder}/${name}.${language}")
  get_property(runner GLOBAL PROPERTY "FOREGONE_MAKER_OF_${folder}/${name}.h")
  add_dependencies(${runner} ${name}_files)
  set_property(TARGET ${name} PROPERTY FOREGONE_EMBEDDED_FOR_RECIPE "${CMAKE_CURRENT_BINARY_DIR}/foregone_embedded/${name}_files")
  target_link_libraries(${name} PRIVATE ${name}_files)
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${folder}>")

  if(given_ARDUINO)
    cmake_path(ABSOLUTE_PATH given_ARDUINO BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    set(code "${folder}/${name}.c")
    set(core "")
    if(language STREQUAL "cpp")
      set(code "$<TARGET_FILE:${name}>")
      if(NOT CMAKE_CXX_FLAGS MATCHES "-mcpu=([a-z0-9-]+)")
        message(FATAL_ERROR "foregone_c_library: Arduino finds a library by its core, so put -mcpu in CMAKE_CXX_FLAGS.")
      endif()
      set(core ${CMAKE_MATCH_1})
    endif()
    add_custom_target(${name}_arduino ALL COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/arduino.cmake"
                                                  "${given_ARDUINO}" "${folder}/${name}.h" "${code}" ${core} VERBATIM)
    add_dependencies(${name}_arduino ${name})
  endif()
endfunction()

# Embeds a model file, and the side file that PyTorch puts beside it, and writes the header that imports them.
function(foregone_import_header target file format variable header)
  foregone_embed(${target} "${file}" AS model_file)
  set(includes "#include <model_file.hpp>")
  set(files model_file)
  if(format STREQUAL "onnx" AND EXISTS "${file}.data")
    foregone_embed(${target} "${file}.data" AS side_file)
    string(APPEND includes "\n#include <side_file.hpp>")
    string(APPEND files ", side_file")
  endif()
  file(CONFIGURE OUTPUT "${header}" @ONLY CONTENT [[
#include <foregone/io/@format@.hpp>
@includes@

constexpr auto @variable@ = foregone::import_@format@<@files@>();
]])
endfunction()
