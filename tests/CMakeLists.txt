find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# These folders need only the lowest modules, so ./run test builds and runs them before all else.
set(early_folders matrix number random)
# These run the whole ledger, or the docs' commands at full size, so they come last.
set(late_folders docs ledger)

add_library(driftcheck_test_settings INTERFACE)
target_link_libraries(driftcheck_test_settings INTERFACE
  driftcheck_settings GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(driftcheck_test_settings INTERFACE
  DRIFTCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DRIFTCHECK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
# Tests spend their time in the library, so optimising their own code only slows the build.
target_compile_options(driftcheck_test_settings INTERFACE -O0)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER sources EXCLUDE REGEX "/commands\\.cpp$")
add_library(driftcheck_test_basics STATIC ${sources})
target_link_libraries(driftcheck_test_basics PUBLIC
  driftcheck_test_settings driftcheck_bounds driftcheck_matrix driftcheck_random)
add_library(driftcheck_test_support STATIC support/commands.cpp)
target_link_libraries(driftcheck_test_support PUBLIC driftcheck_test_basics driftcheck_commands)
if(DRIFTCHECK_PRECOMPILE)
  target_precompile_headers(driftcheck_test_basics PRIVATE
    <boost/multiprecision/gmp.hpp> <Eigen/Core> <fmt/format.h> <gmock/gmock.h> <nlohmann/json.hpp>)
  target_precompile_headers(driftcheck_test_support REUSE_FROM driftcheck_test_basics)
endif()

# Each folder that holds *_test.cpp files becomes one program, test_<folder>, whose tests have the label
# <stage>/<folder>. The target tests_of_<folder> builds all that they need.
add_custom_target(driftcheck_early_tests)
add_custom_target(driftcheck_tests)
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(DRIFTCHECK_PRECOMPILE)
    target_precompile_headers(test_${folder} REUSE_FROM driftcheck_test_basics)
  endif()
  add_custom_target(tests_of_${folder})
  add_dependencies(tests_of_${folder} test_${folder})
  add_dependencies(driftcheck_tests tests_of_${folder})
  set(stage middle)
  if(folder IN_LIST early_folders)
    set(stage early)
    target_link_libraries(test_${folder} PRIVATE driftcheck_test_basics)
    add_dependencies(driftcheck_early_tests test_${folder})
  else()
    target_link_libraries(test_${folder} PRIVATE driftcheck_test_support)
    add_dependencies(tests_of_${folder} driftcheck_programs)
  endif()
  if(folder IN_LIST late_folders)
    set(stage late)
  endif()
  gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${stage}/${folder})
endforeach()

add_subdirectory(layout)
target_link_libraries(test_toolkit PRIVATE driftcheck_toolkit)

# A user's program: it sees the library alone.
add_executable(release_program release/library/program.cpp)
set_target_properties(release_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(release_program PRIVATE driftcheck::driftcheck)
target_compile_options(release_program PRIVATE -O0)
target_compile_definitions(test_release PRIVATE DRIFTCHECK_RELEASE_PROGRAM="$<TARGET_FILE:release_program>")
add_dependencies(test_release release_program driftcheck)
