driftcheck_embed(scenarios built_in/*.toml)
driftcheck_module(. USES bandit/scenario table LIBRARIES tomlplusplus::tomlplusplus)
