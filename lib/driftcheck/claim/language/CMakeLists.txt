driftcheck_module(. USES matrix verdict LIBRARIES taocpp::pegtl)
