driftcheck_module(. UNSORTED USES finding lanes LIBRARIES TBB::tbb)
