driftcheck_module(. USES bandit/policy/learner calculator parallel table NEVER bandit/policy/catalogue)
