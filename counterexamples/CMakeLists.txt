driftcheck_module(. USES counterexamples/kernel parallel)
driftcheck_add_folders()
