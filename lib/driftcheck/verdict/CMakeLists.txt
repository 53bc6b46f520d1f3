driftcheck_module(. USES base)
