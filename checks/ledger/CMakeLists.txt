driftcheck_embed(ledger_claims claims/*.claim)
driftcheck_module(. UNSORTED USES present/concentration results)
