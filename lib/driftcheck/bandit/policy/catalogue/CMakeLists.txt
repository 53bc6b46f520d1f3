driftcheck_module(. USES bandit/policy/learner)
