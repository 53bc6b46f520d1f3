driftcheck_module(. PRESENTS USES bounds parallel report LIBRARIES CLI11::CLI11)
