include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/foregone_embed.cmake")

# foregone_generate(<target> <recipe.cpp> OUTPUTS <file>... [DEPENDS <file or folder>...])
# Gives a target what a recipe makes on the build machine. The work is that of generate.cmake.
function(foregone_generate target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "foregone_generate: there is no target '${target}'. Call it after add_executable.")
  endif()

  # The same call for another target, in whatever directory, shares the first one's run and its outputs.
  foregone_parse_recipe("${CMAKE_BINARY_DIR}" ${ARGN})
  string(MD5 call "${recipe} ${outputs} ${depends}")
  string(SUBSTRING ${call} 0 8 call)
  cmake_path(GET recipe STEM stem)
  string(MAKE_C_IDENTIFIER "${stem}" stem)
  set(runner ${stem}.${call})
  get_property(home GLOBAL PROPERTY FOREGONE_HOME_OF_${runner})
  if(NOT home)
    set(home "${CMAKE_CURRENT_BINARY_DIR}")
    set_property(GLOBAL PROPERTY FOREGONE_HOME_OF_${runner} "${home}")
    foregone_add_runner(${runner} ${target} ${ARGN})
  endif()
  foregone_parse_recipe("${home}" ${ARGN})
  set(private "${home}/foregone_embedded/${runner}")

  get_target_property(type ${target} TYPE)
  set(scope PRIVATE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(scope INTERFACE)
  endif()
  add_dependencies(${target} ${runner})
  target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${private}>")

  foreach(output IN LISTS embedded_outputs)
    foregone_embedded_name("${output}" name)
    foregone_claim_name(${target} "${output}" ${name} unused)
  endforeach()

  # Source code is reached through a file that includes it. That exists before the build, so any directory
  # can name it, and the rest of the outputs' folder stays off the include path. A project without C would
  # pass over a C file in silence, so there it is compiled as C++, with C's linkage.
  foreach(output IN LISTS source_outputs)
    cmake_path(GET output FILENAME name)
    set(text "#include \"${output}\"\n")
    if(name MATCHES "\\.c$" AND NOT CMAKE_C_COMPILER_LOADED)
      set(text "extern \"C\" {\n${text}}\n")
      string(APPEND name .cpp)
    endif()
    file(CONFIGURE OUTPUT "${private}/${name}" CONTENT "@text@" @ONLY)
    target_sources(${target} ${scope} "$<BUILD_INTERFACE:${private}/${name}>")
  endforeach()
endfunction()

# Reads "<recipe> OUTPUTS ... DEPENDS ...", and sets these, all with absolute paths: recipe, depends, outputs,
# their folder, and the same again as source_outputs and embedded_outputs. Outputs are relative to <home>.
function(foregone_parse_recipe home)
  cmake_parse_arguments(given "" "" "OUTPUTS;DEPENDS" ${ARGN})
  list(LENGTH given_UNPARSED_ARGUMENTS recipes)
  if(NOT recipes EQUAL 1 OR "${given_OUTPUTS}" STREQUAL "")
    message(FATAL_ERROR "foregone_generate takes: <recipe.cpp> OUTPUTS <file>... [DEPENDS <file>...]")
  endif()
  cmake_path(ABSOLUTE_PATH given_UNPARSED_ARGUMENTS NORMALIZE OUTPUT_VARIABLE recipe)

  # What another recipe or a custom command makes lies in the build folder.
  set(depends "")
  foreach(file IN LISTS given_DEPENDS)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE OUTPUT_VARIABLE built)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    if(NOT EXISTS "${file}" AND NOT CMAKE_SCRIPT_MODE_FILE)
      get_source_file_property(generated "${built}" GENERATED)
      if(generated)
        set(file "${built}")
      endif()
    endif()
    list(APPEND depends "${file}")
  endforeach()

  set(outputs "")
  foreach(output IN LISTS given_OUTPUTS)
    cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${home}" NORMALIZE)
    cmake_path(GET output PARENT_PATH its_folder)
    if(outputs AND NOT its_folder STREQUAL folder)
      message(FATAL_ERROR "foregone_generate: a recipe runs in the folder of its OUTPUTS, so they must share one:\n"
                          "  ${folder}\n  ${its_folder}")
    elseif(output IN_LIST depends OR output STREQUAL recipe)
      message(FATAL_ERROR "foregone_generate: the recipe would overwrite what it is made from:\n  ${output}")
    endif()
    set(folder "${its_folder}")
    list(APPEND outputs "${output}")
  endforeach()

  set(source_code "\\.(c|cc|cpp|cxx|h|hh|hpp|hxx)$")
  set(source_outputs "${outputs}")
  set(embedded_outputs "${outputs}")
  list(FILTER source_outputs INCLUDE REGEX "${source_code}")
  list(FILTER embedded_outputs EXCLUDE REGEX "${source_code}")
  foreach(result recipe depends outputs folder source_outputs embedded_outputs)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

# The target that runs generate.cmake in every build. Its files are byproducts, so that what includes them is
# compiled again only if the script has touched them.
function(foregone_add_runner runner target)
  foregone_parse_recipe("${CMAKE_CURRENT_BINARY_DIR}" ${ARGN})
  set(private "${CMAKE_CURRENT_BINARY_DIR}/foregone_embedded/${runner}")

  set(byproducts "${outputs}")
  foreach(output IN LISTS embedded_outputs)
    foregone_embedded_name("${output}" name)
    list(APPEND byproducts "${private}/${name}.hpp")
  endforeach()

  foreach(output IN LISTS outputs)
    get_property(maker GLOBAL PROPERTY "FOREGONE_MAKER_OF_${output}")
    if(maker)
      message(FATAL_ERROR "foregone_generate: two different calls would both make\n  ${output}")
    endif()
    set_property(GLOBAL PROPERTY "FOREGONE_MAKER_OF_${output}" ${runner})
  endforeach()

  # Only files that the build makes are dependencies: build tools cannot take every name that data has.
  set(made_first "")
  foreach(file IN LISTS recipe depends)
    get_property(maker GLOBAL PROPERTY "FOREGONE_MAKER_OF_${file}")
    get_source_file_property(generated "${file}" GENERATED)
    if(maker)
      list(APPEND made_first ${maker})
    elseif(generated)
      list(APPEND made_first "${file}")
    endif()
  endforeach()

  set(compiler "${FOREGONE_HOST_CXX}")
  if(NOT compiler AND NOT CMAKE_CROSSCOMPILING)
    separate_arguments(words NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}") # as in CXX="ccache g++"
    set(compiler "${CMAKE_CXX_COMPILER}" ${words})
  endif()
  get_target_property(type ${target} TYPE)
  set(includes INCLUDE_DIRECTORIES)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(includes INTERFACE_INCLUDE_DIRECTORIES)
  endif()

  cmake_path(GET recipe FILENAME recipe_name)
  add_custom_target(${runner}
                    COMMAND "${CMAKE_COMMAND}" "-DFOREGONE_HOST_CXX=${compiler}"
                            "-DFOREGONE_HOST_FLAGS=${FOREGONE_HOST_FLAGS}" "-DEMBED_IN=${private}"
                            "-DLIBRARY_INCLUDES=$<TARGET_PROPERTY:foregone::foregone,INTERFACE_INCLUDE_DIRECTORIES>"
                            "-DEMBEDDED_INCLUDES=$<TARGET_PROPERTY:${target},FOREGONE_EMBEDDED_FOR_RECIPE>"
                            "-DTARGET_INCLUDES=$<TARGET_PROPERTY:${target},${includes}>"
                            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/generate.cmake"
                            "${recipe}" OUTPUTS ${outputs} "$<1:DEPENDS>" ${depends} # hidden from this command
                    DEPENDS ${made_first} BYPRODUCTS ${byproducts}
                    COMMENT "Checking ${recipe_name}" USES_TERMINAL VERBATIM)
endfunction()
