# The steps of docs/tour.md. `../run tour_3` shows one; `../run` alone leaves them out.
foreach(step 1_shapes 2_concepts 3_fold 4_scan 5_graph 6_reverse_fold 7_slices 8_bytes_to_type 9_errors
             10_your_own)
  string(REGEX MATCH "^[0-9]+" number ${step})
  add_executable(tour_${number} ${step}.cpp)
  target_link_libraries(tour_${number} PRIVATE ${library})
  add_test(NAME example_tour_${number} COMMAND tour_${number})
endforeach()

if(FOREGONE_TESTS)
  foregone_error_tests(9_errors)
endif()
