# cmake -P embed.cmake <file> <folder> [<name>]
# Writes <folder>/a_b_c.hpp for the file a.b.c. Its constant is an array of the file's bytes and a closing zero.
# A header that already holds those bytes is left untouched.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/foregone_embed.cmake")

set(file "${CMAKE_ARGV3}")
set(folder "${CMAKE_ARGV4}")
set(name "${CMAKE_ARGV5}")
set(other_place "${CMAKE_ARGV6}") # Where foregone_embed looks if the file is not there.
cmake_path(ABSOLUTE_PATH file NORMALIZE)
cmake_path(ABSOLUTE_PATH folder NORMALIZE)
if(NOT EXISTS "${file}" AND EXISTS "${other_place}")
  set(file "${other_place}")
endif()
if(CMAKE_ARGC LESS 5 OR CMAKE_ARGC GREATER 7 OR NOT name MATCHES "^([A-Za-z][A-Za-z0-9_]*)?$")
  message(FATAL_ERROR "usage: cmake -P embed.cmake <file> <folder for the header> [<C++ identifier>]")
elseif(NOT EXISTS "${file}" OR IS_DIRECTORY "${file}")
  message(FATAL_ERROR "There is no file to embed at\n  ${file}")
endif()

# Each run is on its own, so a note beside the header says which file has taken a name.
if(name STREQUAL "")
  foregone_embedded_name("${file}" name)
  set(note "${folder}/${name}.source")
  file(RELATIVE_PATH source "${folder}" "${file}")
  if(EXISTS "${note}")
    file(READ "${note}" owner)
    cmake_path(ABSOLUTE_PATH owner BASE_DIRECTORY "${folder}" NORMALIZE)
    if(EXISTS "${owner}" AND NOT owner STREQUAL file)
      message(FATAL_ERROR "Two files would both be ${name}:\n  ${owner}\n  ${file}\n"
                          "Give one a name after the folder or, if the first is out of use, delete\n  ${note}")
    endif()
  endif()
  file(WRITE "${note}" "${source}")
endif()

file(SHA256 "${file}" hash)
file(SHA256 "${CMAKE_CURRENT_LIST_FILE}" script_hash)
set(origin "// SHA-256 of the file: ${hash}, and of the script: ${script_hash}\n")
if(EXISTS "${folder}/${name}.hpp")
  string(LENGTH "${origin}" length)
  file(READ "${folder}/${name}.hpp" first_line LIMIT ${length})
  if(first_line MATCHES "${hash}.*${script_hash}")
    return()
  endif()
endif()

# Every byte is an escape, so nothing in the file can be taken for code. The time goes into each match of the
# expression, which therefore takes eight bytes; the digits that are added to fill the last are cut off again.
file(READ "${file}" digits HEX)
string(LENGTH "${digits}" digit_count)
string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" [[\\x\1\\x\2\\x\3\\x\4\\x\5\\x\6\\x\7\\x\8]]
       escapes "${digits}00000000000000")
math(EXPR length "2 * ${digit_count}")
string(SUBSTRING "${escapes}" 0 ${length} escapes)

# The linker merges inline variables by name. The namespace keeps two libraries' different data.csv apart.
string(SUBSTRING ${hash} 0 12 hash)

file(WRITE "${folder}/${name}.hpp.part" "${origin}#pragma once
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
inline namespace embedded_${hash} {
inline constexpr char ${name}[] = \"${escapes}\";
}
#pragma GCC diagnostic pop
")
file(RENAME "${folder}/${name}.hpp.part" "${folder}/${name}.hpp")
