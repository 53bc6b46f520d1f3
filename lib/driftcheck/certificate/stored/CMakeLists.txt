driftcheck_module(. USES value LIBRARIES nlohmann_json::nlohmann_json)
