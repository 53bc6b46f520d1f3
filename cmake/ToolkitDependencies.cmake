# What a program that links driftcheck::toolkit needs, beyond what driftcheck::driftcheck does.
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(NLopt REQUIRED)
find_package(ZLIB REQUIRED)
driftcheck_find(csv HEADER csv.h LIBRARIES csv)
