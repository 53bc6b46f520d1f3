driftcheck_module(. UNSORTED USES bandit/certify bandit/policy/catalogue certificate/stored claim concentration
  counterexamples/kernel parallel)
driftcheck_add_folders()
