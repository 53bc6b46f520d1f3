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
  # Clang 19 reports this inside the stable_sort of libstdc++ 12. GCC still reports the real ones.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${DRIFTCHECK_STRICT}>:-Werror>)
# One set of objects serves the programs, the archives and the Python module. CMake's own property would give
# programs another flag, which the precompiled headers do not allow.
target_compile_options(driftcheck_settings INTERFACE -fPIC $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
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

# Adds each folder below this one that has a CMakeLists.txt.
macro(driftcheck_add_folders)
  file(GLOB folder_lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(folder_list IN LISTS folder_lists)
    cmake_path(GET folder_list PARENT_PATH listed_folder)
    add_subdirectory(${listed_folder})
  endforeach()
endmacro()

# Makes a module from the files directly in <folder>. It is named as it is included: claim/kernel, say, whose
# target is driftcheck_claim_kernel. It may include the modules in USES, and what those use. Rules.cmake says
# what PRESENTS, KERNEL and NEVER allow and forbid.
function(driftcheck_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PRESENTS;KERNEL" "" "USES;LIBRARIES;NEVER")
  get_filename_component(path ${folder} ABSOLUTE)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
  string(REGEX REPLACE "^(lib/driftcheck|checks)/" "" name ${name})
  string(REPLACE / _ target driftcheck_${name})
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
  if(sources)
    add_library(${target} STATIC ${sources})
    driftcheck_configure(${target})
    set(scope PUBLIC)
    # Presenting takes no time to speak of, but optimising it in full would slow the build by a sixth.
    if(arg_PRESENTS)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
    endif()
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  list(TRANSFORM arg_USES REPLACE / _ OUTPUT_VARIABLE used_targets)
  list(TRANSFORM used_targets PREPEND driftcheck_)
  target_link_libraries(${target} ${scope} ${used_targets} ${arg_LIBRARIES})

  # Highway compiles vector code once for each instruction set, by including it again and again.
  list(FILTER sources INCLUDE REGEX "_kernel\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "${DRIFTCHECK_KERNEL_OPTIONS}")

  set(role computes)
  foreach(flag PRESENTS KERNEL)
    if(arg_${flag})
      string(TOLOWER ${flag} role)
    endif()
  endforeach()
  set_property(GLOBAL APPEND PROPERTY DRIFTCHECK_MODULES ${name})
  foreach(list USES LIBRARIES NEVER)
    set_property(GLOBAL PROPERTY DRIFTCHECK_${name}_${list} "${arg_${list}}")
  endforeach()
  set_property(GLOBAL PROPERTY DRIFTCHECK_${name}_ROLE ${role})
  set_property(GLOBAL PROPERTY DRIFTCHECK_${name}_FOLDER ${path})
endfunction()

# Call this once every module is declared. The programs then depend on a check of the rules.
function(driftcheck_enforce_rules)
  get_property(modules GLOBAL PROPERTY DRIFTCHECK_MODULES)
  set(layout "set(modules \"${modules}\")\n")
  set(files "")
  foreach(name IN LISTS modules)
    foreach(key USES LIBRARIES NEVER ROLE FOLDER)
      get_property(value GLOBAL PROPERTY DRIFTCHECK_${name}_${key})
      string(APPEND layout "set(${name}_${key} \"${value}\")\n")
    endforeach()
    get_property(folder GLOBAL PROPERTY DRIFTCHECK_${name}_FOLDER)
    file(GLOB own CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp ${folder}/*.h)
    list(APPEND files ${own})
  endforeach()
  set(layout_file ${PROJECT_BINARY_DIR}/generated/layout.cmake)
  file(CONFIGURE OUTPUT ${layout_file} CONTENT "@layout@" @ONLY)
  set(rules ${PROJECT_SOURCE_DIR}/cmake/Rules.cmake)
  add_custom_command(OUTPUT rules.checked VERBATIM COMMENT "Checking the rules of the layout"
    COMMAND ${CMAKE_COMMAND} -DLAYOUT=${layout_file} -P ${rules}
    COMMAND ${CMAKE_COMMAND} -E touch rules.checked
    DEPENDS ${files} ${layout_file} ${rules})
  add_custom_target(driftcheck_rules DEPENDS rules.checked)
  add_dependencies(driftcheck_commands driftcheck_rules)
endfunction()

# Writes embedded/<name>.inc: an EmbeddedFile initialiser for each file that matches the patterns.
# A file is named by its stem or, with FROM, by its path from that folder.
function(driftcheck_embed name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" FROM "")
  file(GLOB files CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    cmake_path(GET file STEM LAST_ONLY stem)
    if(arg_FROM)
      file(RELATIVE_PATH stem ${arg_FROM} ${file})
    endif()
    string(APPEND entries "EmbeddedFile{\"${stem}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${name}.inc CONTENT "@entries@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()
