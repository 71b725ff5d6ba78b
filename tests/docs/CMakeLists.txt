include(pages.cmake)
if(FOREGONE_SLOW_TESTS)
  foregone_compile_pages(docs_code "${PROJECT_SOURCE_DIR}")
endif()
