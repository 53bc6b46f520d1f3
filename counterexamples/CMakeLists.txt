driftcheck_embed(instances instances/*.toml)
driftcheck_module(. UNSORTED USES bandit/policy/catalogue present/bandit concentration)
