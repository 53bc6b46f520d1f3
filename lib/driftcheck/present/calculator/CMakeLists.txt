driftcheck_module(. PRESENTS USES calculator finding)
