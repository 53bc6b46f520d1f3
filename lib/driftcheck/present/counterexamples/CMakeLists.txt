driftcheck_module(. PRESENTS USES counterexamples present/certificate)
