driftcheck_module(base)
target_compile_definitions(driftcheck_base PRIVATE DRIFTCHECK_VERSION="${PROJECT_VERSION}")
driftcheck_module(number USES base)
driftcheck_module(matrix USES number)
driftcheck_module(bounds USES number)
if(NOT DRIFTCHECK_PROGRAMS)
  return()
endif()

driftcheck_module(finding USES number)
driftcheck_module(random USES base LIBRARIES driftcheck::random123)
driftcheck_module(lanes USES random LIBRARIES hwy::hwy)
driftcheck_module(parallel USES finding lanes LIBRARIES TBB::tbb)

driftcheck_module(csv USES matrix LIBRARIES driftcheck::csv)

driftcheck_embed(scenarios bandit/scenarios/*.toml)
driftcheck_module(bandit USES bounds csv matrix parallel LIBRARIES tomlplusplus::tomlplusplus)
driftcheck_module(montecarlo USES bounds matrix parallel)
driftcheck_module(claim USES finding matrix parallel LIBRARIES NLopt::nlopt taocpp::pegtl)
driftcheck_module(logs USES bandit)

driftcheck_embed(report_page report/templates/*)
driftcheck_module(report USES finding LIBRARIES nlohmann_json::nlohmann_json driftcheck::mustache)
