include(firmware/firmware.cmake)

# Each folder that has a CMakeLists.txt is one area of tests.
file(GLOB areas CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
