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
  foregone_compile_pages(released_manual "${then}")
  file(GLOB tour "${then}/examples/tour/*.cpp")
  target_sources(released_manual PRIVATE ${tour})
endif()
