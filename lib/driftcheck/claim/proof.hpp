#pragma once

#include "driftcheck/claim/evidence.hpp"

namespace driftcheck::claims {

/// Branch and bound over every choice of sizes. True if the link is defined and holds wherever the
/// hypotheses do, which may be nowhere. Points met on the way, a witness among them, go into `evidence`.
/// It stops when `evidence.work` passes `work_limit`.
bool prove(const Program& program, std::size_t link, Evidence& evidence, Count work_limit);

}  // namespace driftcheck::claims
