driftcheck_module(. PRESENTS USES number verdict)
