# Stops with one message that names every missing library, where find_package would name only the first.
# Each line of packages.txt has a Debian package, and a header by which it is known under any prefix.
block()
  file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/packages.txt lines)
  set(missing "")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "(.*) (.*)" matched ${line})
    unset(folder)
    find_path(folder ${CMAKE_MATCH_2} PATH_SUFFIXES flint NO_CACHE)
    if(NOT folder)
      string(APPEND missing " ${CMAKE_MATCH_1}")
    endif()
  endforeach()
  if(missing)
    message(FATAL_ERROR "driftcheck needs libraries that are missing here. On Debian, install them with\n"
      "  sudo apt install${missing}\nElsewhere install their equivalents, and set CMAKE_PREFIX_PATH if need be.")
  endif()
endblock()
