find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(driftcheck_bench ${sources})
target_link_libraries(driftcheck_bench PRIVATE driftcheck_settings driftcheck_commands benchmark::benchmark)
target_compile_definitions(driftcheck_bench PRIVATE DRIFTCHECK_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(driftcheck_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The baseline gets every advantage: it is built for this very processor. As a shared library that hides
# its symbols, its copies of Eigen's templates cannot be mixed up with the product's portable ones.
add_library(driftcheck_baseline SHARED baseline/baseline.cpp)
target_link_libraries(driftcheck_baseline PRIVATE driftcheck_settings)
target_compile_options(driftcheck_baseline PRIVATE -O3 -march=native -fvisibility=hidden)
target_link_libraries(driftcheck_bench PRIVATE driftcheck_baseline)
