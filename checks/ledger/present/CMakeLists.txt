driftcheck_module(. PRESENTS USES ledger present/bandit present/concentration present/counterexamples)
