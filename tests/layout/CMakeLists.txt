foreach(case control include_sideways unknown_module computing_sees_findings computing_names_an_option
    seal_outside_a_kernel seal_in_a_presenter kernel_reaches_threads kernel_links_an_optimiser recheck_reaches_a_prover)
  add_test(NAME LayoutRules.${case} COMMAND ${CMAKE_COMMAND} -DCASE=${case} -P ${CMAKE_CURRENT_SOURCE_DIR}/rules.cmake)
  set_tests_properties(LayoutRules.${case} PROPERTIES LABELS early/layout)
endforeach()
add_custom_target(tests_of_layout)
add_dependencies(tests_of_layout driftcheck_rules)
add_dependencies(driftcheck_early_tests driftcheck_rules)
