driftcheck_module(. PRESENTS USES
  claim
  cli
  present/bandit
  ledger
  logs
  tightness)
