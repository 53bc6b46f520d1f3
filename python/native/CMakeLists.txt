find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
# pybind11 comes from the interpreter's own environment, as pip's build requirements do.
execute_process(COMMAND ${Python_EXECUTABLE} -c "import pybind11; print(pybind11.get_include())"
  OUTPUT_VARIABLE pybind11_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(driftcheck_python MODULE WITH_SOABI ${sources})
target_include_directories(driftcheck_python SYSTEM PRIVATE ${pybind11_headers})
target_link_libraries(driftcheck_python PRIVATE driftcheck_settings driftcheck_commands driftcheck_toolkit)
target_compile_options(driftcheck_python PRIVATE $<$<CONFIG:Release>:-Os>)
set_target_properties(driftcheck_python PROPERTIES
  OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Another extension in the process may have its own Boost, Eigen or fmt.
  target_link_options(driftcheck_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS driftcheck_python LIBRARY DESTINATION driftcheck COMPONENT python EXCLUDE_FROM_ALL)
