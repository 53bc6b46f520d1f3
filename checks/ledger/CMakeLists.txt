driftcheck_embed(ledger_claims claims/*.claim)
driftcheck_module(. UNSORTED USES bandit/simulate certificate claim concentration counterexamples counterexamples/regret)
driftcheck_add_folders()
