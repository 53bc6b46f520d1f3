#include <cstdlib>

#include "driftcheck/base/error.hpp"
#include "driftcheck/number/enclosure.hpp"

/// Whatever parses must print and read back exactly, and lie in its own enclosure.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace driftcheck;
  try {
    const Rational value = parse_rational({data, size});
    const Enclosure ends = enclose(value, 3);
    if (ends.lo.exact() > value || value > ends.hi.exact() || parse_rational(to_text(value)) != value)
      std::abort();
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
