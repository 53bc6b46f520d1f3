driftcheck_module(. KERNEL USES claim/words NEVER claim/evidence claim/stored claim/prove claim/search)
driftcheck_add_folders()
