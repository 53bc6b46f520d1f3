driftcheck_module(. UNSORTED USES finding matrix parallel LIBRARIES NLopt::nlopt taocpp::pegtl)
