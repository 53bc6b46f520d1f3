driftcheck_module(. USES bandit/policy lanes parallel)
