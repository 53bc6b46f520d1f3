driftcheck_module(. USES claim/symbolic)
