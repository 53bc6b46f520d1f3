driftcheck_embed(standard_lemmas std/*.claim)
driftcheck_module(. USES matrix verdict LIBRARIES taocpp::pegtl)
