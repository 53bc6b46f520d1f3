# driftcheck::toolkit: check, simulate, audit and replay. Its archive holds the modules that it needs and
# driftcheck::driftcheck does not. Every header listed here is promised for good.
set(toolkit_headers toolkit/toolkit.hpp base/progress.hpp table/memory_table.hpp verdict/verdict.hpp)

add_library(driftcheck_toolkit_library STATIC)
add_library(driftcheck::toolkit ALIAS driftcheck_toolkit_library)
include(${CMAKE_CURRENT_LIST_DIR}/Reach.cmake)
block()
  get_property(modules GLOBAL PROPERTY DRIFTCHECK_MODULES)
  foreach(name IN LISTS modules)
    get_property(${name}_USES GLOBAL PROPERTY DRIFTCHECK_${name}_USES)
  endforeach()
  reach_of(toolkit reach)
  list(REMOVE_ITEM reach ${public_modules})
  list(TRANSFORM reach REPLACE / _)
  foreach(module IN LISTS reach)
    get_target_property(type driftcheck_${module} TYPE)
    if(type STREQUAL STATIC_LIBRARY)
      target_sources(driftcheck_toolkit_library PRIVATE $<TARGET_OBJECTS:driftcheck_${module}>)
    endif()
  endforeach()
endblock()
list(TRANSFORM toolkit_headers PREPEND ${PROJECT_SOURCE_DIR}/lib/driftcheck/)
target_sources(driftcheck_toolkit_library
  PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/lib FILES ${toolkit_headers})
target_link_libraries(driftcheck_toolkit_library PUBLIC driftcheck_library
  PRIVATE fmt::fmt hwy::hwy TBB::tbb NLopt::nlopt tomlplusplus::tomlplusplus ZLIB::ZLIB driftcheck::csv)
set_target_properties(driftcheck_toolkit_library PROPERTIES
  OUTPUT_NAME driftcheck-toolkit EXPORT_NAME toolkit LINKER_LANGUAGE CXX)
