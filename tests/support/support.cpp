#include "tests/support/support.hpp"

#include <cstdlib>
#include <fstream>

#include "driftcheck/base/files.hpp"

namespace driftcheck::test {
namespace {

testing::AssertionResult ends_agree(const std::string& lo, const std::string& hi,
                                    std::string_view reference) {
  std::string unit(reference);  // the same text with every digit 0 but the last
  const auto end = std::min(unit.find('e'), unit.size());
  std::replace_if(unit.begin(), unit.begin() + static_cast<std::ptrdiff_t>(end), isdigit, '0');
  unit[end - 1] = '1';
  const Rational value = exactly(reference);
  const Rational slack = abs(exactly(unit));
  if (value - slack <= exactly(lo) && exactly(lo) <= exactly(hi) && exactly(hi) <= value + slack) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "[" << lo << ", " << hi << "] is not " << reference;
}

}  // namespace

testing::AssertionResult agrees(const Enclosure& enclosure, std::string_view reference) {
  return ends_agree(to_text(enclosure.lo), to_text(enclosure.hi), reference);
}

testing::AssertionResult agrees(const Json& enclosure, std::string_view reference) {
  return ends_agree(enclosure.at("lo"), enclosure.at("hi"), reference);
}

testing::AssertionResult computes(const Computation& compute, std::string_view reference) {
  return agrees(enclose(compute, static_cast<int>(reference.size()) + 3), reference);
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TempDir::TempDir() {
  std::string pattern = std::filesystem::temp_directory_path() / "driftcheck-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw WorkError("cannot make a temporary folder");
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::write(std::string_view name, std::string_view content) const {
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string TempDir::read(std::string_view name) const { return read_file(path(name), std::string::npos); }

}  // namespace driftcheck::test
