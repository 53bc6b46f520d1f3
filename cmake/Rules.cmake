# Stops the build if a module breaks a rule of the layout; docs/architecture.md gives the reasons.
# LAYOUT names a file that lists `modules`, and for each its FOLDER, ROLE, USES, LIBRARIES and NEVER.
#
#   Every module  includes only what it USES, directly or not, and reaches nothing in its NEVER list.
#   computes      (the default) reaches no module that presents, and names no command-line option.
#   kernel        is one that computes, may name the Seal, and reaches no optimiser and no thread pool.
#   presents      may build Findings and name options.
cmake_minimum_required(VERSION 3.25)
include(${LAYOUT})
include(${CMAKE_CURRENT_LIST_DIR}/Reach.cmake)

set(untrusted_libraries NLopt::nlopt TBB::tbb)

function(check_reach name reach)
  foreach(used IN LISTS reach)
    if(used IN_LIST ${name}_NEVER)
      message(SEND_ERROR "${name} must never reach ${used}")
    endif()
    if(${used}_ROLE STREQUAL presents AND NOT ${name}_ROLE STREQUAL presents)
      message(SEND_ERROR "${name} computes, so it must not reach ${used}, which presents")
    endif()
    foreach(library IN LISTS ${used}_LIBRARIES)
      if(${name}_ROLE STREQUAL kernel AND library IN_LIST untrusted_libraries)
        message(SEND_ERROR "${name} is a kernel, so it must not link ${library}, as ${used} does")
      endif()
    endforeach()
  endforeach()
endfunction()

function(check_file file name reach)
  file(READ ${file} text)
  string(REGEX MATCHALL "#include \"(driftcheck|checks|counterexamples)/[a-z0-9_/]*" includes "${text}")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE "^#include \"(driftcheck/|checks/)?(.*)/[^/]*$" "\\2" used "${include}")
    if(NOT used IN_LIST reach)
      message(SEND_ERROR "${file} includes ${used}, which points up or sideways. ${name} may use: ${reach}")
    endif()
  endforeach()
  if(NOT ${name}_ROLE STREQUAL presents AND text MATCHES "\"([^\"\n]*[ (])?(--[a-zA-Z][a-zA-Z-]*)")
    message(SEND_ERROR "${file} computes, so it must not name the option ${CMAKE_MATCH_2}")
  endif()
  if(NOT ${name}_ROLE STREQUAL kernel AND NOT name STREQUAL verdict AND
     text MATCHES "[^A-Za-z0-9_]Seal[^A-Za-z0-9_]|seal\\.hpp")
    message(SEND_ERROR "${file} is not in a kernel, so it must not use the Seal")
  endif()
endfunction()

foreach(name IN LISTS modules)
  reach_of(${name} reach)
  check_reach(${name} "${reach}")
  file(GLOB files ${${name}_FOLDER}/*.cpp ${${name}_FOLDER}/*.hpp ${${name}_FOLDER}/*.h)
  foreach(file IN LISTS files)
    check_file(${file} ${name} "${reach}")
  endforeach()
endforeach()
