driftcheck_module(. UNSORTED USES matrix LIBRARIES driftcheck::csv)
