driftcheck_module(. PRESENTS USES
  claim
  cli
  csv
  ledger
  logs
  tightness)
