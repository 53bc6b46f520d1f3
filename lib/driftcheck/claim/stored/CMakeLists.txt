driftcheck_module(. USES claim/kernel value NEVER claim/evidence claim/prove claim/search)
