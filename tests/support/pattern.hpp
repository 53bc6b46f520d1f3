#pragma once

#include "tests/support/support.hpp"

namespace driftcheck::test {

/// A JSON file of tests/release/.
Json release_file(const std::string& name);

/// Where the JSON departs from a pattern of the kind that tests/release/README.md describes.
Names departures(const Json& pattern, const Json& actual);

}  // namespace driftcheck::test
