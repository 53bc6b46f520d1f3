driftcheck_module(. USES concentration/kernel parallel)
driftcheck_add_folders()
