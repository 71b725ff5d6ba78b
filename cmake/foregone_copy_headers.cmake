include_guard(GLOBAL)

# Makes the folder <to> a copy of <from>, and touches no file whose content is already right. file(COPY) would
# go by dates, and copy symbolic links as links, which then dangle: a compiler passes over those in silence.
function(foregone_copy_headers from to)
  foreach(side from to)
    string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${${side}}")
    file(GLOB_RECURSE ${side}_files FOLLOW_SYMLINKS RELATIVE "${${side}}" "${pattern}/*")
  endforeach()
  if(NOT from_files)
    message(FATAL_ERROR "foregone found no headers in\n  ${from}")
  elseif(NOT from_files STREQUAL to_files OR IS_SYMLINK "${to}")
    file(REMOVE_RECURSE "${to}")
  endif()

  foreach(file IN LISTS from_files)
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY "${to}/${folder}")
    file(COPY_FILE "${from}/${file}" "${to}/${file}" ONLY_IF_DIFFERENT)
  endforeach()
endfunction()
