driftcheck_module(. USES claim/prove claim/prove/solvers random)
