driftcheck_module(. PRESENTS USES claim/check present/certificate report)
