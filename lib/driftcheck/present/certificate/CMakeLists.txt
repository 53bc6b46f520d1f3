driftcheck_module(. PRESENTS USES certificate finding)
