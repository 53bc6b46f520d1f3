driftcheck_module(. PRESENTS USES
  claim/smt
  cli
  ledger/present
  present/bandit
  present/calculator
  present/claim
  present/concentration
  present/logs
  present/tightness)
