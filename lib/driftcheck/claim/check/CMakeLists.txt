driftcheck_module(. USES claim/prove/link claim/prove/rates claim/search stats)
