driftcheck_embed(textbook textbook.claim)
driftcheck_module(. KERNEL USES claim/symbolic NEVER claim/evidence claim/stored claim/prove claim/search)
