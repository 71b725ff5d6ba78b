include("${CMAKE_CURRENT_LIST_DIR}/foregone_copy_headers.cmake")

# Gives a target Boost.Hana, through a folder that holds only boost/: a cross compiler that is handed the
# host's whole include folder finds the wrong C library there.
function(foregone_use_hana target)
  find_path(FOREGONE_BOOST_DIR boost/hana.hpp
            HINTS ${Boost_INCLUDE_DIR} ${BOOST_ROOT} ${Boost_ROOT} ENV BOOST_ROOT
            PATHS /usr /usr/local /opt/homebrew /opt/local
            PATH_SUFFIXES include libs/hana/include
            NO_CMAKE_FIND_ROOT_PATH
            DOC "The folder that holds boost/hana.hpp")
  if(NOT FOREGONE_BOOST_DIR)
    message(FATAL_ERROR "foregone needs Boost.Hana. Install Boost's headers (libboost-dev on Debian and "
                        "Ubuntu), or set FOREGONE_BOOST_DIR to the folder that holds boost/hana.hpp.")
  endif()
  set(folder "${CMAKE_BINARY_DIR}/foregone_hana")
  cmake_path(ABSOLUTE_PATH FOREGONE_BOOST_DIR OUTPUT_VARIABLE boost)
  foregone_copy_headers("${boost}/boost/hana" "${folder}/boost/hana")
  target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${folder}>")
endfunction()
