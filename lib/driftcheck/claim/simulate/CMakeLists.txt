driftcheck_module(. USES claim/search lanes stats)
