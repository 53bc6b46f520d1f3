driftcheck_module(. KERNEL USES claim/kernel NEVER claim/evidence claim/stored claim/prove claim/search)
