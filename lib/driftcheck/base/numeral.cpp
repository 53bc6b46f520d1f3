#include "driftcheck/base/numeral.hpp"

#include <clocale>
#include <cstdlib>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace driftcheck {

double read_double(const std::string& numeral) {
  static const locale_t plain = newlocale(LC_NUMERIC_MASK, "C", nullptr);
  return strtod_l(numeral.c_str(), nullptr, plain);
}

}  // namespace driftcheck
