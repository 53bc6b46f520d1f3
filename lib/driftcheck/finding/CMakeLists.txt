driftcheck_module(. PRESENTS USES value)
