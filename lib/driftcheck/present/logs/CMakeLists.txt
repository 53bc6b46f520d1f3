driftcheck_module(. PRESENTS USES finding logs present/calculator)
