driftcheck_module(. UNSORTED USES bandit/policy/catalogue bandit/simulate concentration counterexamples LIBRARIES NLopt::nlopt)
