cmake_minimum_required(VERSION 3.25)
project(radius LANGUAGES CXX)

if(DRIFTCHECK_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(driftcheck GIT_REPOSITORY ${DRIFTCHECK_GIT_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(driftcheck)
else()
  find_package(driftcheck REQUIRED)
endif()

add_executable(radius radius.cpp)
target_link_libraries(radius PRIVATE driftcheck::driftcheck)
