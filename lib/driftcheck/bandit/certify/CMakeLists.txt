driftcheck_module(. KERNEL USES bandit/policy verdict NEVER bandit/policy/catalogue bandit/policy/learner table)
