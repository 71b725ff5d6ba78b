foregone_test(fit)
foregone_test(stream)

foregone_test(nist SHARED)
if(FOREGONE_SHARED_DIR)
  include(nist_sets.cmake)
  write_nist_sets("${CMAKE_CURRENT_BINARY_DIR}/foregone_embedded/ope_nist/nist_sets.hpp")
  target_include_directories(ope_nist PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/foregone_embedded/ope_nist")
endif()
