foregone_test(bits EMBED "${FOREGONE_DATA_DIR}/iris.csv")

# The programs of the released manual and tour must compile against today's headers. They come from the history,
# so a copy without it skips them.
set(released 411d44b)
set(then "${CMAKE_CURRENT_BINARY_DIR}/${released}")
if(FOREGONE_CROSS_TESTS AND NOT EXISTS "${then}")
  execute_process(COMMAND git archive -o "${then}.tar" ${released} README.md docs examples/tour
                  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    message(WARNING "Commit ${released} is not in this copy's history, so its manual is not compiled")
  else()
    file(ARCHIVE_EXTRACT INPUT "${then}.tar" DESTINATION "${then}")
  endif()
endif()

if(EXISTS "${then}")
  include(../docs/pages.cmake)
  foregone_pages_in("${then}")
  file(GLOB programs "${then}/examples/tour/*.cpp")
  foreach(page IN LISTS pages)
    foregone_program_of("${page}")
    list(APPEND programs ${program})
  endforeach()
  add_library(released_manual OBJECT ${programs})
  target_link_libraries(released_manual PRIVATE foregone_strict)
  foregone_embed(released_manual ${data_files})
endif()
