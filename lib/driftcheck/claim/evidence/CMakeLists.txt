driftcheck_module(. USES claim/stored)
