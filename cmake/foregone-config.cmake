# What find_package(foregone) reads. It gives the target foregone::foregone and the functions foregone_embed,
# foregone_generate, foregone_c_library and foregone_c_source.
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(foregone_FOUND FALSE)
  set(foregone_NOT_FOUND_MESSAGE "foregone needs CMake 3.21 or newer.")
  return()
endif()
cmake_policy(VERSION 3.21)

include("${CMAKE_CURRENT_LIST_DIR}/foregone_embed.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/foregone_generate.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/foregone_c.cmake")
if(TARGET foregone::foregone)
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/foregone_hana.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/foregone-targets.cmake")

# Installed under /usr, foregone shares its folder with the host's C library, just as Boost does.
if(CMAKE_CROSSCOMPILING)
  get_target_property(foregone_installed_headers foregone::foregone INTERFACE_INCLUDE_DIRECTORIES)
  foregone_copy_headers("${foregone_installed_headers}/foregone" "${CMAKE_BINARY_DIR}/foregone_headers/foregone")
  set_property(TARGET foregone::foregone
               PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_BINARY_DIR}/foregone_headers")
endif()
foregone_use_hana(foregone::foregone)
