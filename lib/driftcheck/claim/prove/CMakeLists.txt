driftcheck_module(. USES claim/evidence)
driftcheck_add_folders()
