driftcheck_module(. USES bandit/policy/catalogue bandit/simulate concentration counterexamples)
