driftcheck_module(. UNSORTED USES bounds finding matrix parallel)
