driftcheck_module(. USES claim/evidence parallel LIBRARIES NLopt::nlopt)
