driftcheck_module(. PRESENTS USES bandit/policy bounds parallel report table LIBRARIES CLI11::CLI11)
