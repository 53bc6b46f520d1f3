driftcheck_module(. USES claim/language)
