driftcheck_module(. KERNEL USES claim/evaluate NEVER claim/evidence claim/stored claim/prove claim/search)
