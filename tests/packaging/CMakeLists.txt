# The scripts build these sources as projects of their own. This target only gives clang-tidy their flags.
add_library(packaging_sources OBJECT EXCLUDE_FROM_ALL consumer/main.cpp consumer/model.cpp consumer/setosa.cpp)
target_link_libraries(packaging_sources PRIVATE foregone_strict)
foregone_embed(packaging_sources "${FOREGONE_DATA_DIR}/iris.csv")
get_target_property(headers packaging_sources SOURCES)
list(FILTER headers INCLUDE REGEX "hpp$")
add_custom_target(packaging_files ALL DEPENDS ${headers})
add_dependencies(packaging_sources packaging_files)

add_test(NAME packaging_old_compiler COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/old_compiler" "${CMAKE_CXX_COMPILER}")

if(FOREGONE_CROSS_TESTS)
  set(environment "CXX=${CMAKE_CXX_COMPILER};BOOST_ROOT=${FOREGONE_BOOST_DIR};VERSION=${PROJECT_VERSION}")
  foreach(route find_package archive add_subdirectory fetch_content make)
    foreach(place host m4f)
      add_test(NAME packaging_${route}.${place} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/consume" ${route} ${place})
      set_tests_properties(packaging_${route}.${place} PROPERTIES ENVIRONMENT "${environment}")
    endforeach()
  endforeach()

  add_test(NAME packaging_embed.make COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/embed" "Unix Makefiles")
  add_test(NAME packaging_embed.ninja COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/embed" Ninja)
  add_test(NAME packaging_linked_boost COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/linked_boost")
  set_tests_properties(packaging_embed.make packaging_embed.ninja packaging_linked_boost
                       PROPERTIES ENVIRONMENT "${environment}")
endif()
