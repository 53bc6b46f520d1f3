driftcheck_module(. PRESENTS USES finding tightness)
