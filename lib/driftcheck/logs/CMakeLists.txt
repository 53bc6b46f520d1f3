driftcheck_module(. UNSORTED USES bandit/policy/learner parallel table)
