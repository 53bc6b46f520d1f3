driftcheck_module(. USES bounds matrix random)
