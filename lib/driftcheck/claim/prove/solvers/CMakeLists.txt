driftcheck_module(. USES number)
