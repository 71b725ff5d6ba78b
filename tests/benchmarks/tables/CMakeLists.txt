add_executable(benchmark_tables EXCLUDE_FROM_ALL table.cpp)
target_compile_definitions(benchmark_tables PRIVATE NETWORK=fg::linear,1,1,8)
target_link_libraries(benchmark_tables PRIVATE foregone_strict)
