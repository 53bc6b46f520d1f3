driftcheck_module(. PRESENTS USES
  claim
  cli
  ledger/present
  present/bandit
  present/calculator
  present/concentration
  present/logs
  present/tightness)
