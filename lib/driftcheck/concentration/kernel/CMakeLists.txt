driftcheck_module(. KERNEL USES concentration/experiment verdict)
