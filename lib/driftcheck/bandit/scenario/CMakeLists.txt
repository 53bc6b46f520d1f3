driftcheck_module(. USES bounds matrix random)
driftcheck_add_folders()
