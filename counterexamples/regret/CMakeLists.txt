driftcheck_embed(instances instances/*.toml)
driftcheck_module(. USES bandit/scenario/file)
