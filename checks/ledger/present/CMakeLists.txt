driftcheck_module(. PRESENTS USES ledger present/bandit present/claim present/concentration present/counterexamples)
