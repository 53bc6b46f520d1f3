driftcheck_module(. USES matrix LIBRARIES driftcheck::csv ZLIB::ZLIB)
