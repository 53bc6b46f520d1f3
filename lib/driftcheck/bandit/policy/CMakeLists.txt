driftcheck_module(. USES bandit/scenario)
driftcheck_add_folders()
