include_guard(GLOBAL)

# The name of a file's constant and header: a.b.c gives a_b_c, and "my data (2).csv" my_data_2_csv.
function(foregone_embedded_name file result)
  cmake_path(GET file FILENAME name)
  string(REGEX REPLACE "[^A-Za-z0-9_]+" "_" name "${name}")

  # A single word could be any keyword, macro or C function. The other keywords have an underscore.
  set(keywords "(and|not|or|xor)_eq|(const|dynamic|reinterpret|static)_cast|co_(await|return|yield)")
  string(APPEND keywords "|(char8|char16|char32|wchar|size)_t|static_assert|thread_local")
  if(name MATCHES "^_")
    set(name "file${name}")
  elseif(name MATCHES "^([0-9].*|[^_]*|${keywords})$")
    set(name "file_${name}")
  endif()
  set(${result} "${name}" PARENT_SCOPE)
endfunction()

# foregone_embed(<target> <file>...)
# foregone_embed(<target> <file> AS <name>)
# For a file a.b.c, gives the target the header <a_b_c.hpp> with the constant a_b_c.
#
# No path is ever put in a list, where ; would split it and [ would join it to the next.
function(foregone_embed target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "foregone_embed: there is no target '${target}'. Call it after add_executable.")
  elseif(ARGC EQUAL 4 AND ARGV2 STREQUAL "AS" AND ARGV3 MATCHES "^[A-Za-z][A-Za-z0-9_]*$")
    foregone_embed_as(${target} "${ARGV1}" ${ARGV3})
  else()
    set(index 1)
    while(index LESS ARGC)
      set(file "${ARGV${index}}")
      if(file STREQUAL "AS")
        message(FATAL_ERROR "foregone_embed: AS takes one file before it, and a C++ identifier after it.")
      elseif(NOT file STREQUAL "")
        foregone_embedded_name("${file}" name)
        foregone_embed_as(${target} "${file}" ${name})
      endif()
      math(EXPR index "${index} + 1")
    endwhile()
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/foregone_embedded/${target}")
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  else()
    target_include_directories(${target} PRIVATE "${folder}")
  endif()
endfunction()

# Keeps a name for one file of a target. <result> says whether that file had it already.
function(foregone_claim_name target file name result)
  # Names that differ only in letter case are one header on Windows and macOS.
  string(TOUPPER "FOREGONE_EMBEDDED_${name}" claim)
  get_property(owner TARGET ${target} PROPERTY ${claim})
  string(COMPARE EQUAL "${owner}" "${file}" had_it)
  if(NOT had_it AND NOT "${owner}" STREQUAL "")
    message(FATAL_ERROR "foregone: two files would both be ${name}:\n  ${owner}\n  ${file}\n"
                        "Give one another name: foregone_embed(${target} <file> AS <name>)")
  endif()
  set_property(TARGET ${target} PROPERTY ${claim} "${file}")
  set(${result} ${had_it} PARENT_SCOPE)
endfunction()

# Makes the header of one file part of the target.
function(foregone_embed_as target given name)
  string(REPLACE "\\;" ";" given "${given}")
  cmake_path(ABSOLUTE_PATH given NORMALIZE OUTPUT_VARIABLE file)
  foregone_claim_name(${target} "${file}" ${name} is_embedded)
  if(is_embedded)
    return()
  endif()

  # Whether the file is generated is known only once the whole directory has been read.
  set(header "${CMAKE_CURRENT_BINARY_DIR}/foregone_embedded/${target}/${name}.hpp")
  cmake_language(EVAL CODE "cmake_language(DEFER CALL foregone_embedding_rule [==[${given}]==] [==[${header}]==])")

  # A custom command is run only by a target of its own directory that builds something.
  get_target_property(type ${target} TYPE)
  get_target_property(home ${target} BINARY_DIR)
  if(type STREQUAL "INTERFACE_LIBRARY" OR NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
    add_custom_target(${target}.${name} DEPENDS "${header}")
    add_dependencies(${target} ${target}.${name})
  else()
    target_sources(${target} PRIVATE "${header}")
  endif()
endfunction()

# Dates do not tell whether a file has changed: a logger without a clock writes old ones. So the script runs in
# every build, by depending on an output that never exists, and itself leaves a header alone that is right.
function(foregone_embedding_rule given header)
  cmake_path(GET header PARENT_PATH folder)
  cmake_path(GET header STEM name)
  set(every_build "${folder}/every_build")
  get_source_file_property(has_rule "${every_build}" SYMBOLIC)
  if(NOT has_rule)
    add_custom_command(OUTPUT "${every_build}" COMMAND "${CMAKE_COMMAND}" -E true
                       COMMENT "Looking for changes in embedded files" VERBATIM)
    set_source_files_properties("${every_build}" PROPERTIES SYMBOLIC TRUE)
  endif()

  # A relative OUTPUT of a custom command lies in the build folder.
  cmake_path(ABSOLUTE_PATH given NORMALIZE OUTPUT_VARIABLE file)
  cmake_path(ABSOLUTE_PATH given NORMALIZE BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE built)
  get_source_file_property(generated "${built}" GENERATED)
  if(generated)
    set(file "${built}")
  else()
    get_source_file_property(generated "${file}" GENERATED)
  endif()
  add_custom_command(OUTPUT "${header}"
                     COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake"
                             "${file}" "${folder}" ${name} "${built}"
                     DEPENDS "${every_build}" COMMENT "Checking ${name}" VERBATIM)

  # The file must be made first, perhaps in another directory. Build tools take only plain paths for that.
  if(generated OR (IS_ABSOLUTE "${given}" AND NOT file MATCHES "[][;#$|%=*?]|..:"))
    add_custom_command(OUTPUT "${header}" APPEND DEPENDS "${file}")
  endif()
endfunction()
