driftcheck_module(. PRESENTS USES bandit/policy/catalogue present/bandit present/claim present/logs report)
