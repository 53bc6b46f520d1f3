driftcheck_module(. KERNEL USES bandit/certify claim/kernel NEVER claim/evidence claim/prove claim/search)
