# Each *_fuzz.cpp becomes a libFuzzer program.
add_custom_target(driftcheck_fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(DRIFTCHECK_FUZZ)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})  # so that clang-tidy knows how to read it
  endif()
  target_link_libraries(${name} PRIVATE driftcheck_settings driftcheck_commands)
  add_dependencies(driftcheck_fuzzers ${name})
endforeach()
