driftcheck_module(. USES number verdict)
