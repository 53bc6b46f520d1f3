driftcheck_module(. PRESENTS USES concentration finding)
