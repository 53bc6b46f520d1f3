driftcheck_module(. PRESENTS USES
  cli
  ledger/present
  present/bandit
  present/calculator
  present/claim
  present/concentration
  present/logs
  present/tightness)
