# driftcheck::driftcheck: the modules that other programs may use, in one archive.
# Every header listed here is promised for good.
set(public_modules base number matrix bounds)
set(public_headers
  driftcheck.hpp
  base/error.hpp base/names.hpp
  number/rational.hpp number/decimal.hpp number/ball.hpp number/enclosure.hpp number/scalar.hpp
  matrix/matrix.hpp matrix/design.hpp
  bounds/model.hpp bounds/radius.hpp bounds/regret_bound.hpp bounds/sigma_bounds.hpp bounds/tuning.hpp)

add_library(driftcheck_library STATIC)
add_library(driftcheck::driftcheck ALIAS driftcheck_library)
foreach(module IN LISTS public_modules)
  target_sources(driftcheck_library PRIVATE $<TARGET_OBJECTS:driftcheck_${module}>)
endforeach()
list(TRANSFORM public_headers PREPEND ${PROJECT_SOURCE_DIR}/lib/driftcheck/)
target_sources(driftcheck_library PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/lib FILES ${public_headers})
target_compile_features(driftcheck_library PUBLIC cxx_std_20)
target_link_libraries(driftcheck_library PUBLIC Boost::headers Eigen3::Eigen driftcheck::arb PRIVATE fmt::fmt)
set_target_properties(driftcheck_library PROPERTIES OUTPUT_NAME driftcheck EXPORT_NAME driftcheck LINKER_LANGUAGE CXX)
