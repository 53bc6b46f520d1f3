driftcheck_module(. PRESENTS USES
  claim
  cli
  present/bandit
  ledger/present
  logs
  present/calculator
  present/concentration
  present/tightness)
