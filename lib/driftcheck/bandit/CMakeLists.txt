driftcheck_embed(scenarios scenarios/*.toml)
driftcheck_module(. UNSORTED USES bounds csv finding matrix parallel LIBRARIES tomlplusplus::tomlplusplus)
file(GLOB policies CONFIGURE_DEPENDS policies/*.cpp)
target_sources(driftcheck_bandit PRIVATE ${policies})
