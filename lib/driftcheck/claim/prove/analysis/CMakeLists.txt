driftcheck_module(. USES claim/prove/algebra)
