cmake_minimum_required(VERSION 3.25)
project(driftcheck VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A referee for the theory of non-stationary linear bandits")

option(DRIFTCHECK_TESTS "Build the tests" OFF)
option(DRIFTCHECK_BENCHMARKS "Build the benchmarks" OFF)
option(DRIFTCHECK_STRICT "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

add_subdirectory(lib/driftcheck)
add_subdirectory(counterexamples)
add_subdirectory(checks)
if(DRIFTCHECK_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(DRIFTCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
