#include "driftcheck/base/version.hpp"

namespace driftcheck {

std::string_view version() { return DRIFTCHECK_VERSION; }

}  // namespace driftcheck
