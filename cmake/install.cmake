# The installed package and its archive. Every path in it is relative, so that it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/foregone")
set(pkgconfig_dir "${CMAKE_INSTALL_DATADIR}/pkgconfig")

install(DIRECTORY include/foregone TYPE INCLUDE)
install(TARGETS foregone EXPORT foregone INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT foregone NAMESPACE foregone:: FILE foregone-targets.cmake DESTINATION "${package_dir}")

write_basic_package_version_file(foregone-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/foregone-config.cmake "${PROJECT_BINARY_DIR}/foregone-config-version.cmake"
              cmake/embed.cmake cmake/foregone_copy_headers.cmake cmake/foregone_embed.cmake cmake/foregone_hana.cmake
              cmake/arduino.cmake cmake/foregone_c.cmake cmake/sketch.ino.in
              cmake/generate.cmake cmake/foregone_generate.cmake "${PROJECT_BINARY_DIR}/foregone_installed_headers.cmake"
        DESTINATION "${package_dir}")

# Where generate.cmake finds the headers when it is run without a project.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_DATADIR}/cmake/foregone"
           OUTPUT_VARIABLE include_from_package)
file(CONFIGURE OUTPUT foregone_installed_headers.cmake CONTENT "set(headers \"@include_from_package@\")\n" @ONLY)

# The command finds the headers and the scripts from its own place.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}" OUTPUT_VARIABLE include_from_bin)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}" OUTPUT_VARIABLE data_from_bin)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bin/foregone)
file(READ bin/foregone command)
string(REPLACE "$home/../include" "$home/${include_from_bin}" command "${command}")
string(REPLACE "$home/../cmake" "$home/${data_from_bin}/cmake/foregone" command "${command}")
file(WRITE "${PROJECT_BINARY_DIR}/command/foregone" "${command}")
install(PROGRAMS "${PROJECT_BINARY_DIR}/command/foregone" TYPE BIN)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig"
           OUTPUT_VARIABLE include_from_pkgconfig)
configure_file(cmake/foregone.pc.in foregone.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/foregone.pc" DESTINATION "${pkgconfig_dir}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ ZIP)
  set(CPACK_PACKAGE_FILE_NAME "foregone-${PROJECT_VERSION}")
  include(CPack)
endif()
