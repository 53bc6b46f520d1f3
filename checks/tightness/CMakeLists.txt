driftcheck_module(. UNSORTED USES counterexamples LIBRARIES NLopt::nlopt)
