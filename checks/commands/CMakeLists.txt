driftcheck_module(. PRESENTS USES
  claim
  cli
  present/bandit
  ledger
  logs
  present/calculator
  present/concentration
  present/tightness)
