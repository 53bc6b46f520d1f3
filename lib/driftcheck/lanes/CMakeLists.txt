driftcheck_module(. USES random LIBRARIES hwy::hwy)
