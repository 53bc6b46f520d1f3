driftcheck_module(. USES bandit/claimed bandit/policy/catalogue certificate/stored claim/stored concentration
  counterexamples/kernel parallel NEVER claim/evidence claim/prove claim/search)
driftcheck_add_folders()
