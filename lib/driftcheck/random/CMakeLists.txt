driftcheck_module(. USES base LIBRARIES driftcheck::random123)
