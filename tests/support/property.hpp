#pragma once

#include <rapidcheck.h>

#include <sstream>

#include "tests/support/support.hpp"

namespace driftcheck::test {

/// Runs a RapidCheck property with a fixed seed, so that a failure always repeats.
template <class Property>
testing::AssertionResult holds_for_random_cases(Property property, int cases = 300) {
  rc::detail::TestParams settings;
  settings.seed = 1;
  settings.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), settings);
  if (result.template is<rc::detail::SuccessResult>()) return testing::AssertionSuccess();
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  return testing::AssertionFailure() << message.str();
}

}  // namespace driftcheck::test
