driftcheck_module(. USES claim/prove claim/prove/rates claim/search stats)
