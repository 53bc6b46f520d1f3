driftcheck_module(${CMAKE_CURRENT_SOURCE_DIR} USES montecarlo)
