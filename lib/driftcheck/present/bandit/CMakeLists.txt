driftcheck_module(. PRESENTS USES bandit/scenario/file bandit/simulate finding)
