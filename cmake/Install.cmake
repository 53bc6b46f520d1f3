include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_target_property(programs driftcheck_programs MANUALLY_ADDED_DEPENDENCIES)
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs})
install(TARGETS driftcheck_library EXPORT driftcheckTargets FILE_SET HEADERS)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
add_dependencies(driftcheck_programs driftcheck_library)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/driftcheck)
install(EXPORT driftcheckTargets NAMESPACE driftcheck:: DESTINATION ${package_dir})
write_basic_package_version_file(driftcheckConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/driftcheckConfig.cmake cmake/PlainLibraries.cmake ${PROJECT_BINARY_DIR}/driftcheckConfigVersion.cmake
  DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The driftcheck maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Certified confidence radii, regret bounds and counterexamples, with fast simulation.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot")
# Only a program that includes the headers needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libboost-dev, libeigen3-dev, libflint-arb-dev, libfmt-dev, libgmp-dev, libmpfr-dev")
include(CPack)
