set(papers ${PROJECT_SOURCE_DIR}/checks/papers)
driftcheck_embed(papers FROM ${papers} ${papers}/*/*.claim ${papers}/*/*.toml)
driftcheck_module(. USES bandit/simulate certificate claim/check concentration counterexamples counterexamples/regret)
driftcheck_add_folders()
