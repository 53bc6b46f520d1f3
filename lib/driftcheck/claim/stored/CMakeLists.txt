driftcheck_module(. USES claim/kernel claim/kernel/rates value NEVER claim/evidence claim/prove claim/search)
