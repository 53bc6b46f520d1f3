driftcheck_module(. USES claim/evidence)
