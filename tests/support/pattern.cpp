#include "tests/support/pattern.hpp"

#include <cmath>
#include <fstream>

namespace driftcheck::test {
namespace {

bool same_leaf(const Json& pattern, const Json& actual) {
  if (pattern.is_number_float() && actual.is_number()) {
    const double expected = pattern;
    return std::abs(actual.get<double>() - expected) <= 1e-9 * std::abs(expected) + 1e-14;
  }
  return pattern == actual || (pattern == "consistent" && actual == "certified");
}

void compare(const Json& pattern, const Json& actual, const std::string& path, Names& found) {
  if (pattern == "*") return;
  if (pattern.is_array() || pattern.contains("#")) {
    const std::size_t length = pattern.is_array() ? pattern.size() : pattern["#"].get<std::size_t>();
    const bool may_grow = path == "/claims";
    if (!actual.is_array() || actual.size() < length || (actual.size() > length && !may_grow)) {
      found.push_back(path + " is not a list of " + std::to_string(length));
      return;
    }
    for (const auto& item : pattern.items()) {
      if (item.key() != "#")
        compare(item.value(), actual[std::stoul(item.key())], path + '/' + item.key(), found);
    }
  } else if (pattern.is_object()) {
    for (const auto& field : pattern.items()) {
      const std::string place = path + '/' + field.key();
      if (actual.contains(field.key())) {
        compare(field.value(), actual[field.key()], place, found);
      } else {
        found.push_back(place + " is lost");
      }
    }
  } else if (!same_leaf(pattern, actual)) {
    found.push_back(path + " is " + actual.dump() + ", not " + pattern.dump());
  }
}

}  // namespace

Json release_file(const std::string& name) {
  return Json::parse(std::ifstream(DRIFTCHECK_SOURCE_DIR "/tests/release/" + name));
}

Names departures(const Json& pattern, const Json& actual) {
  Names found;
  compare(pattern, actual, "", found);
  return found;
}

}  // namespace driftcheck::test
