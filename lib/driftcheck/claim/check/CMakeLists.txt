driftcheck_module(. USES claim/prove claim/search stats)
