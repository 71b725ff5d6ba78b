include(pages.cmake)
foregone_pages_in("${PROJECT_SOURCE_DIR}")
foregone_select_tests()

add_library(docs_embedded INTERFACE)
target_link_libraries(docs_embedded INTERFACE foregone_strict)
foregone_embed(docs_embedded ${data_files})

foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  foregone_program_of("${page}")
  if(program)
    add_executable(docs_${name} "${program}")
    target_link_libraries(docs_${name} PRIVATE docs_embedded)
    add_test(NAME docs_${name} COMMAND docs_${name})
  endif()

  # The manual quotes g++.
  file(STRINGS "${page}" mistakes REGEX "^<!-- mistake:")
  if(mistakes AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    add_test(NAME docs_${name}.error
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/quoted_error" "${page}" "${CMAKE_CXX_COMPILER}"
                     "-I$<JOIN:$<TARGET_PROPERTY:docs_README,INCLUDE_DIRECTORIES>,;-I>"
             COMMAND_EXPAND_LISTS WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endif()

  if(name MATCHES "^tutorial" AND FOREGONE_CROSS_TESTS)
    add_test(NAME docs_${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/follow" "${page}")
    set_tests_properties(docs_${name} PROPERTIES ENVIRONMENT "FOREGONE=${PROJECT_SOURCE_DIR};BOOST_ROOT=${FOREGONE_BOOST_DIR}")
  endif()
endforeach()

add_test(NAME docs_references COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/references")
