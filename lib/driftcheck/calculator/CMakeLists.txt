driftcheck_module(. USES bounds matrix parallel table)
