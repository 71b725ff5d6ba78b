include(pages.cmake)
foregone_compile_pages(docs_code "${PROJECT_SOURCE_DIR}")
