driftcheck_embed(ledger_claims claims/*.claim)
driftcheck_module(. USES bandit/simulate certificate claim/check concentration counterexamples counterexamples/regret)
driftcheck_add_folders()
