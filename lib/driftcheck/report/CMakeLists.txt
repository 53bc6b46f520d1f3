driftcheck_embed(report_page templates/*)
driftcheck_module(. PRESENTS USES certificate/stored finding LIBRARIES nlohmann_json::nlohmann_json driftcheck::mustache)
