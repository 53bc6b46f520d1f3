driftcheck_embed(instances instances/*.toml)
driftcheck_module(${CMAKE_CURRENT_SOURCE_DIR} USES bandit montecarlo)
