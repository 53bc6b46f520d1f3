# Compiler settings shared by every target of the project.
add_library(driftcheck_settings INTERFACE)
target_include_directories(driftcheck_settings INTERFACE
  ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(driftcheck_settings INTERFACE Boost::headers Eigen3::Eigen fmt::fmt driftcheck::arb)
target_compile_options(driftcheck_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
  # Designated initialisers leave the other members at their defaults on purpose.
  -Wno-missing-field-initializers
  # GCC 12 reports these inside std::string, std::variant and Eigen (GCC bugs 105329 and 105562).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
  $<$<BOOL:${DRIFTCHECK_STRICT}>:-Werror>)
# Sizeless vectors (SVE, RVV) cannot be members of a class. SSSE3 is too rare to be worth its build time.
target_compile_definitions(driftcheck_settings INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

set(DRIFTCHECK_KERNEL_OPTIONS -O3 -ffp-contract=fast -fno-math-errno -Wno-psabi
  CACHE STRING "Compiler options for the vector kernels")

if(DRIFTCHECK_PRECOMPILE)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/precompiled.cpp CONTENT "")
  add_library(driftcheck_precompiled OBJECT ${PROJECT_BINARY_DIR}/generated/precompiled.cpp)
  target_link_libraries(driftcheck_precompiled PRIVATE driftcheck_settings)
  target_precompile_headers(driftcheck_precompiled PRIVATE
    <boost/multiprecision/gmp.hpp> <Eigen/Core> <fmt/format.h> <filesystem> <functional> <variant>)
endif()

function(driftcheck_configure target)
  target_link_libraries(${target} PRIVATE driftcheck_settings)
  if(DRIFTCHECK_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM driftcheck_precompiled)
  endif()
endfunction()

# Makes the target driftcheck_<folder> from the sources in <folder>. It may include the headers of
# the modules in USES and of what those use; any other include of the project stops the build.
function(driftcheck_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  cmake_path(ABSOLUTE_PATH folder NORMALIZE OUTPUT_VARIABLE path)
  cmake_path(GET path FILENAME name)
  set(target driftcheck_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${path}/*.cpp)
  add_library(${target} STATIC ${sources})
  driftcheck_configure(${target})
  target_link_libraries(${target} PUBLIC ${arg_LIBRARIES})

  # Highway compiles a kernel once for each instruction set, by including it again and again.
  list(FILTER sources INCLUDE REGEX "_kernel\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "${DRIFTCHECK_KERNEL_OPTIONS}")

  set(visible ${name})
  foreach(used IN LISTS arg_USES)
    target_link_libraries(${target} PUBLIC driftcheck_${used})
    get_target_property(inherited driftcheck_${used} DRIFTCHECK_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${target} PROPERTIES DRIFTCHECK_VISIBLE "${visible}")
  add_custom_command(TARGET ${target} PRE_LINK VERBATIM COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${path} "-DVISIBLE=${visible}" -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
endfunction()

# Writes embedded/<name>.inc: an EmbeddedFile initialiser for each file that matches the patterns.
function(driftcheck_embed name)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    cmake_path(GET file STEM LAST_ONLY stem)
    string(APPEND entries "EmbeddedFile{\"${stem}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${name}.inc CONTENT "@entries@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()
