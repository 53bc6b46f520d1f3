driftcheck_module(. KERNEL USES bounds matrix verdict)
