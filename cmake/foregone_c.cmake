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
  if(NOT "${given_READINGS}" MATCHES "^(u?int8_t|u?int16_t|int32_t|)$")
    message(FATAL_ERROR "READINGS is int8_t, uint8_t, int16_t, uint16_t or int32_t. For the model's own inputs, leave it out.")
  elseif(NOT model MATCHES "\\.(tflite|onnx|h|hh|hpp|hxx)$")
    message(FATAL_ERROR "The model is a .tflite or .onnx file, or a C++ header that defines it. Export or rename\n  ${model}")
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
  set(definition "${model}")
  if(model MATCHES "\\.(tflite|onnx)$")
    set(format ${CMAKE_MATCH_1})
    set(definition "${work}/model.hpp")
  endif()
  set(call "foregone::host::write_c<${given_READINGS}>(${given_VARIABLE}, \"${name}\")")
  if(language STREQUAL "cpp")
    set(call "foregone::host::write_c_library<${given_READINGS}>(${given_VARIABLE}, \"${name}\", \"${definition}\", \"${given_VARIABLE}\")")
  endif()

  if(definition STREQUAL model)
    file(CONFIGURE OUTPUT "${work}/${name}.cpp" @ONLY CONTENT [[
#include "@model@"

#include <foregone/host/c.hpp>

int main() { @call@; } // If the model has another name, give that as VARIABLE.
]])
  else()
    foregone_embed_model(${name}_files "${model}" ${format})
    file(CONFIGURE OUTPUT "${definition}" @ONLY CONTENT [[
@includes@

constexpr auto @given_VARIABLE@ = foregone::import_@format@<@files@>();
]])
    file(CONFIGURE OUTPUT "${work}/${name}.cpp" @ONLY CONTENT [[
@includes@

#include <foregone/host/c.hpp>
#include <foregone/host/import.hpp>

int main() {
    foregone::host::with_import<foregone::@format@::front_end, @files@>(R"path(@model@)path", [](const auto& @given_VARIABLE@) { @call@; });
}
]])
  endif()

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

# Embeds a model file, and the side file that PyTorch puts beside it. Sets the `files` to import, and their `includes`.
function(foregone_embed_model target file format)
  foregone_embed(${target} "${file}" AS model_file)
  set(includes "#include <foregone/io/${format}.hpp>\n#include <model_file.hpp>")
  set(files model_file)
  if(format STREQUAL "onnx" AND EXISTS "${file}.data")
    foregone_embed(${target} "${file}.data" AS side_file)
    string(APPEND includes "\n#include <side_file.hpp>")
    string(APPEND files ", side_file")
  endif()
  set(includes "${includes}" PARENT_SCOPE)
  set(files "${files}" PARENT_SCOPE)
endfunction()
