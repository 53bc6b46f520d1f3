driftcheck_module(. USES claim/prove/algebra claim/prove/analysis)
