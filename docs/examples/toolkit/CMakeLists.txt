cmake_minimum_required(VERSION 3.25)
project(referee LANGUAGES CXX)

find_package(driftcheck REQUIRED COMPONENTS toolkit)
add_executable(referee referee.cpp)
target_link_libraries(referee PRIVATE driftcheck::toolkit)
