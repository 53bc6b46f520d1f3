driftcheck_module(. KERNEL USES claim/symbolic NEVER claim/evidence claim/stored claim/prove claim/search)
driftcheck_add_folders()
