driftcheck_module(. UNSORTED USES claim counterexamples report)
