driftcheck_module(. UNSORTED USES bandit)
