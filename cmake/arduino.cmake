# cmake -P arduino.cmake <folder> <name.h> <name.c>
# cmake -P arduino.cmake <folder> <name.h> <archive> <core>
# Lays a model out as the Arduino library <folder>/<name>, with an example sketch. An archive goes where Arduino
# looks for one of its core, such as cortex-m4, so those for several cores can share a library.
cmake_minimum_required(VERSION 3.21)
if(CMAKE_ARGC LESS 6 OR CMAKE_ARGC GREATER 7)
  message(FATAL_ERROR "usage: cmake -P arduino.cmake <folder> <name.h> <name.c, or an archive and its core>")
endif()
set(header "${CMAKE_ARGV4}")
set(code "${CMAKE_ARGV5}")
set(core "${CMAKE_ARGV6}")
cmake_path(GET header STEM name)
set(library "${CMAKE_ARGV3}/${name}")

configure_file("${header}" "${library}/src/${name}.h" COPYONLY)
set(linking "")
if(core)
  configure_file("${code}" "${library}/src/${core}/lib${name}.a" COPYONLY)
  set(linking "precompiled=true\nldflags=-l${name}\n")
else()
  configure_file("${code}" "${library}/src/${name}.c" COPYONLY)
endif()

file(CONFIGURE OUTPUT "${library}/library.properties" @ONLY CONTENT [[
name=@name@
version=1.0.0
author=foregone
maintainer=foregone
sentence=The model @name@.
paragraph=Written by foregone. Its header lists the calls.
category=Data Processing
url=
architectures=*
includes=@name@.h
@linking@]])

file(READ "${header}" declarations)
string(REGEX MATCH "#define ([A-Z0-9_]+)_INPUTS" unused "${declarations}")
set(NAME "${CMAKE_MATCH_1}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/sketch.ino.in" "${library}/examples/Predict/Predict.ino" @ONLY)
