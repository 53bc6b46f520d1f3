find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(driftcheck_test_settings INTERFACE)
target_link_libraries(driftcheck_test_settings INTERFACE
  driftcheck_commands GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(driftcheck_test_settings INTERFACE
  DRIFTCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DRIFTCHECK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(driftcheck_test_support STATIC ${sources})
target_link_libraries(driftcheck_test_support PUBLIC driftcheck_settings driftcheck_test_settings)
if(DRIFTCHECK_PRECOMPILE)
  target_precompile_headers(driftcheck_test_support PRIVATE
    <boost/multiprecision/gmp.hpp> <Eigen/Core> <fmt/format.h> <gmock/gmock.h> <nlohmann/json.hpp>)
endif()

# Each folder that holds *_test.cpp files becomes one program, test_<folder>.
include(GoogleTest)
add_custom_target(driftcheck_tests)
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${folder} PRIVATE driftcheck_test_support)
  # Tests spend their time in the library, so optimising their own code only slows the build.
  target_compile_options(test_${folder} PRIVATE -O0)
  if(DRIFTCHECK_PRECOMPILE)
    target_precompile_headers(test_${folder} REUSE_FROM driftcheck_test_support)
  endif()
  add_dependencies(driftcheck_tests test_${folder})
  gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST)
endforeach()

# A user's program: it sees the library alone.
add_executable(release_program release/library/program.cpp)
set_target_properties(release_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(release_program PRIVATE driftcheck::driftcheck)
target_compile_options(release_program PRIVATE -O0)
target_compile_definitions(test_release PRIVATE DRIFTCHECK_RELEASE_PROGRAM="$<TARGET_FILE:release_program>")
add_dependencies(test_release release_program driftcheck)
