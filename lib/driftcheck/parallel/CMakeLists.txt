driftcheck_module(. USES lanes stats LIBRARIES TBB::tbb)
