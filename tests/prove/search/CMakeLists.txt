foregone_test(verdicts)
foregone_test(acasxu SHARED)
foregone_test(units)
target_link_libraries(search_units PRIVATE Threads::Threads)
