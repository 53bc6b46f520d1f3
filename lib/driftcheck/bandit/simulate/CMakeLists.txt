driftcheck_module(. USES bandit/certify bandit/policy/learner parallel NEVER bandit/policy/catalogue)
